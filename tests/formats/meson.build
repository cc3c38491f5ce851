formats_suites = [
]

foreach name : formats_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, formats_dep])
  test(name, program, suite: 'formats', timeout: 600)
endforeach
