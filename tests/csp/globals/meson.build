families = ['counting', 'differing', 'listed', 'numeric']

family_sources = ['given.c']
foreach family : families
  family_sources += family + '.c'
endforeach

families_dep = declare_dependency(
  link_with: static_library('families', family_sources, dependencies: [suite_dep, harness_dep]),
  dependencies: [suite_dep, harness_dep],
)

foreach family : families
  program = executable(
    'test_' + family,
    'alone.c',
    c_args: '-DFAMILY=' + family,
    dependencies: families_dep,
  )
  test('globals_' + family, program, suite: 'csp', timeout: 600)
endforeach

program = executable('test_together', 'together.c', dependencies: families_dep)
test('globals_together', program, suite: 'csp', timeout: 600)
