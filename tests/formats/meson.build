formats_suites = [
  'write_files',
  'write_pictures',
  'write_tables',
]

foreach name : formats_suites
  program = executable('test_' + name, name + '.c', dependencies: [suite_dep, formats_dep])
  test(name, program, suite: 'formats', timeout: 600)
endforeach

foreach name : ['read_classic', 'read_errors', 'read_models', 'read_samples']
  program = executable(
    'test_' + name,
    name + '.c',
    'read_support.c',
    dependencies: [suite_dep, formats_dep],
  )
  test(name, program, suite: 'formats', timeout: 600)
endforeach

program = executable(
  'test_tiled_memory',
  'tiled_memory.c',
  c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  dependencies: [suite_dep, harness_dep, formats_dep],
)
test('tiled_memory', program, suite: 'formats', timeout: 600)

program = executable(
  'test_reuse',
  'reuse.c',
  c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  dependencies: [suite_dep, formats_dep],
)
test('reuse', program, suite: 'formats', timeout: 600)

program = executable(
  'test_pack',
  'pack.c',
  c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  dependencies: [suite_dep, harness_dep, formats_dep],
)
test('pack', program, suite: 'formats', timeout: 600)
