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

# These two call functions that a shared library does not export, so they take its objects.
callbacks_test = executable(
  'test_callbacks',
  'callbacks.c',
  objects: formats_lib.extract_objects(portable_sources, native_sources, render_sources, pack_sources),
  link_with: model_objects,
  dependencies: formats_support_dep,
)
test('callbacks', callbacks_test, suite: 'formats', timeout: 600)

portable_test = executable(
  'test_portable',
  'portable.c',
  portable_table_sources,
  objects: formats_lib.extract_objects(portable_sources, render_sources, pack_sources),
  link_with: model_objects,
  include_directories: formats_includes,
  dependencies: [suite_dep, model_needs, cc.find_library('m', required: false)],
)
test('portable', portable_test, suite: 'formats', timeout: 600)
