foreach name : ['pack', 'read_models']
  program = executable('test_' + name, name + '.c', dependencies: formats_support_dep)
  test(name, program, suite: 'model', timeout: 600)
endforeach
