wfc_suites = [
  'adjacency',
  'catalog',
  'clash',
  'connecting',
  'determinism',
  'downhill',
  'evenness',
  'extra_variables',
  'fallbacks',
  'frequencies',
  'horizon',
  'large',
  'large_paths',
  'large_tiles',
  'layers',
  'layout',
  'many_counts',
  'live_pins',
  'locks',
  'many_values',
  'memory',
  'places',
  'preferences',
  'regions',
  'resemble',
  'rules_cases',
  'rules_errors',
  'rules_samples',
  'rules_tiles',
  'shapes',
  'stamps',
  'ways',
]

foreach name : wfc_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, map_harness_dep])
  test(name, program, suite: 'wfc', timeout: 600)
endforeach
