wfc_suites = [
  'rules_cases',
  'rules_errors',
  'rules_samples',
  'rules_tiles',
]

foreach name : wfc_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, wfc_dep])
  test(name, program, suite: 'wfc', timeout: 600)
endforeach
