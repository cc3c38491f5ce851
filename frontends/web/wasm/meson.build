cjson_source = get_option('cjson_source')
cjson_lib = static_library('cjson', cjson_source / 'cJSON.c', c_args: '-w')

executable(
  'weft',
  'design.c',
  'host.c',
  'picture.c',
  'regions.c',
  'solver.c',
  'sources.c',
  'world.c',
  model_sources,
  render_sources,
  pack_sources,
  portable_sources,
  portable_table_sources,
  name_suffix: 'wasm',
  c_args: ['-isystem', cjson_source, '-D_XOPEN_SOURCE=700'],
  include_directories: [csp_include, wfc_include, model_include, render_include, formats_include],
  # Linking the libraries themselves would take --start-group, which wasm-ld rejects.
  objects: [
    cjson_lib.extract_all_objects(recursive: true),
    csp_lib.extract_all_objects(recursive: true),
    wfc_lib.extract_all_objects(recursive: true),
  ],
  link_args: [
    '-mexec-model=reactor',
    '-Wl,--strip-all',
    '-Wl,--stack-first',
    '-Wl,-z,stack-size=1048576',
  ],
)
