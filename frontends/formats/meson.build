formats_include = include_directories('include')
cjson_dep = dependency('libcjson')
model_needs = [wfc_dep, cjson_dep]
formats_needs = model_needs + [
  cc.find_library('m', required: false),
  dependency('expat'),
  dependency('libgif'),
  dependency('libpng'),
  dependency('libzstd'),
  dependency('zlib'),
]

# These need only cJSON. They are listed in files because the WebAssembly build takes them too, and
# does not enter this folder.
model_sources = files(import('fs').read('model.sources').split())
portable_sources = files(import('fs').read('portable.sources').split())

native_sources = files(
  'check/art.c',
  'check/check.c',
  'check/corners.c',
  'check/partners.c',
  'check/poses.c',
  'check/reach.c',
  'pack/constraints.c',
  'pack/model.c',
  'pack/text.c',
  'pack/tiles.c',
  'read/batch.c',
  'read/classic.c',
  'read/edges.c',
  'read/load.c',
  'read/paintings.c',
  'read/png.c',
  'read/poses.c',
  'read/tables.c',
  'read/xml.c',
  'read/xml_edit.c',
  'tiled/art.c',
  'tiled/cells.c',
  'tiled/document.c',
  'tiled/from_json.c',
  'tiled/map.c',
  'tiled/painting.c',
  'tiled/sample.c',
  'tiled/source.c',
  'tiled/tileset.c',
  'tiled/to_json.c',
  'tiled/to_xml.c',
  'tiled/wang.c',
  'tiled/write.c',
  'write/excerpt.c',
  'write/files.c',
  'write/gif.c',
  'write/png.c',
  'write/sheet.c',
  'write/swatches.c',
  'write/vox.c',
)

# weft-formats calls inner functions of weft-model, which are not exported. So both hold these
# objects, and a program links one or the other.
model_objects = static_library(
  'weft-model-objects',
  model_sources,
  include_directories: [formats_include, wfc_include, csp_include],
  dependencies: cjson_dep.partial_dependency(compile_args: true, includes: true),
  gnu_symbol_visibility: 'hidden',
)

model_lib = library(
  'weft-model',
  link_whole: model_objects,
  include_directories: formats_include, # for weft-model-uninstalled.pc
  dependencies: model_needs,
  kwargs: library_options,
)

model_dep = declare_dependency(
  include_directories: formats_include,
  link_with: model_lib,
  dependencies: model_needs,
)

formats_lib = library(
  'weft-formats',
  portable_sources,
  native_sources,
  puzzles_sources,
  link_whole: model_objects,
  c_args: '-DWEFT_ALL_FORMATS',
  include_directories: [formats_include, puzzles_include],
  dependencies: formats_needs,
  kwargs: library_options,
)

formats_dep = declare_dependency(
  include_directories: [formats_include, puzzles_include],
  link_with: formats_lib,
  dependencies: formats_needs,
)
