csp_suites = [
  'arguments',
  'components',
  'confined',
  'conflicts',
  'counts',
  'determinism',
  'improving',
  'interaction',
  'linear',
  'memory',
  'objective',
  'optimizing',
  'parts',
  'permutations',
  'predicate',
  'propagator',
  'relaxing',
  'search',
  'suggestions',
]

foreach name : csp_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, harness_dep])
  test(name, program, suite: 'csp', timeout: 600)
endforeach

subdir('globals')
