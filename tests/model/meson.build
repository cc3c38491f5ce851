foreach name : ['pack', 'read_models']
  program = executable('test_' + name, name + '.c', dependencies: formats_support_dep)
  test(name, program, suite: 'model', timeout: 600)
endforeach

program = executable('test_schema', 'schema.c', dependencies: [formats_support_dep, cjson_dep])
test('schema', program, suite: 'model')

# It calls a function that no library exports.
program = executable(
  'test_recompile',
  'recompile.c',
  include_directories: model_include,
  link_with: model_objects,
  dependencies: [suite_dep, harness_dep, model_needs],
)
test('recompile', program, suite: 'model')
