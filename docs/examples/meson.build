# Each example's exit status says whether its result is right.
foreach name : ['arena', 'boats', 'propagator', 'provinces', 'queens']
  test(name, executable(name, name + '.c', dependencies: wfc_dep), suite: 'examples')
endforeach
