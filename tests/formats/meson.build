formats_support_dep = declare_dependency(
  compile_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  link_with: static_library('read-support', 'read_support.c', dependencies: [suite_dep, formats_dep]),
  dependencies: [suite_dep, harness_dep, formats_dep],
)

formats_suites = [
  'memory',
  'read_classic',
  'read_errors',
  'read_samples',
  'reserved',
  'reuse',
  'tiled_memory',
  'write_files',
  'write_tables',
]

foreach name : formats_suites
  program = executable('test_' + name, name + '.c', dependencies: formats_support_dep)
  test(name, program, suite: 'formats', timeout: 600)
endforeach
