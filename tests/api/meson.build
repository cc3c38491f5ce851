api_support = static_library(
  'api-support',
  'api_support.c',
  '../support/scarcity.c',
  include_directories: api_includes,
  dependencies: [suite_dep, cjson_dep],
)

api_test_dep = declare_dependency(
  compile_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  link_with: api_support,
  dependencies: [suite_dep, cjson_dep],
)

# They link the shared libraries, as a binding does, and so can use only what is exported.
foreach name : ['failures', 'files', 'functions', 'maps', 'memory', 'misuse', 'preferences', 'puzzles', 'stopping', 'worlds']
  program = executable('test_' + name, name + '.c', dependencies: [api_test_dep, api_shared_dep])
  test(name, program, suite: 'api', timeout: 600)
endforeach

test(
  'lite',
  executable('test_lite', 'lite.c', dependencies: [api_test_dep, lite_shared_dep]),
  suite: 'api',
)

test(
  'watching',
  executable('test_watching', 'watching.c', dependencies: [api_test_dep, lite_needs, lite_shared_dep]),
  suite: 'api',
  timeout: 600,
)
