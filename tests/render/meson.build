foreach name : ['pictures']
  program = executable('test_' + name, name + '.c', dependencies: formats_support_dep)
  test(name, program, suite: 'render', timeout: 600)
endforeach
