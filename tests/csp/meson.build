csp_suites = [
]

foreach name : csp_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, csp_dep])
  test(name, program, suite: 'csp', timeout: 600)
endforeach
