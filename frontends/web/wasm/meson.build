formats = meson.project_source_root() / 'frontends/formats'
cjson_source = get_option('cjson_source')

# The rest of the formats need libraries that a browser lacks.
portable_sources = []
foreach list : ['model.sources', 'portable.sources']
  foreach name : import('fs').read(formats / list).split()
    portable_sources += formats / name
  endforeach
endforeach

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
  portable_sources,
  name_suffix: 'wasm',
  c_args: ['-isystem', cjson_source, '-D_XOPEN_SOURCE=700', '-Dfopen=weft_open_hosted'],
  include_directories: [csp_include, wfc_include, include_directories('../../formats/include')],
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
