# Each example's exit status says whether its result is right.
foreach name : ['arena', 'boats', 'propagator', 'provinces', 'queens', 'tiles']
  test(name, executable(name, name + '.c', dependencies: wfc_dep), suite: 'examples')
endforeach

test(
  'game',
  executable('game', 'game.c', dependencies: model_dep),
  args: files('roads.json'),
  suite: 'examples',
)

test(
  'forest',
  executable('forest', 'forest.c', dependencies: api_dep),
  args: files('roads.json'),
  suite: 'examples',
)

test(
  'level',
  executable('level', 'level.c', dependencies: api_dep),
  args: files('roads.json'),
  suite: 'examples',
)
