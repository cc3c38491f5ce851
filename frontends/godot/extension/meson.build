# One library that needs nothing but the system's C library, so cJSON is compiled into it.
cjson_source = get_option('cjson_source')
cjson_lib = static_library(
  'cjson',
  cjson_source / 'cJSON.c',
  c_args: ['-w', '-DCJSON_HIDE_SYMBOLS'],
  gnu_symbol_visibility: 'hidden',
)

# As an archive, it gives the extension only what that calls, and none of its symbols is exported.
lite_lib = static_library(
  'weft-lite',
  lite_library_sources,
  c_args: ['-isystem', cjson_source, '-DCJSON_HIDE_SYMBOLS'],
  include_directories: [model_include, render_include, formats_include, api_include],
  dependencies: wfc_dep,
)

shared_module(
  'weft',
  'register.c',
  'solver.c',
  'values.c',
  c_args: ['-isystem', get_option('godot_header')],
  include_directories: [api_include, csp_include],
  link_with: [lite_lib, cjson_lib],
  link_args: host_machine.system() == 'windows' ? '-static' : '-Wl,--exclude-libs,ALL',
  dependencies: cc.find_library('m', required: false),
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_lundef=true'],
)
