api_suites = [
  'watching',
]

foreach name : api_suites
  program = executable(
    'test_api_' + name,
    name + '.c',
    dependencies: [suite_dep, lite_dep, map_harness_dep],
  )
  test(name, program, suite: 'api', timeout: 600)
endforeach
