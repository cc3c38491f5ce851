formats_include = include_directories('include')

# These need only cJSON.
portable_sources = files(
  'common/paths.c',
  'common/samples.c',
  'text/write.c',
  'vox/read.c',
  'write.c',
)

# That is all that the WebAssembly build takes.
if not get_option('frontends')
  subdir_done()
endif

formats_needs = model_needs + [
  cc.find_library('m', required: false),
  dependency('expat'),
  dependency('libgif'),
  dependency('libpng'),
  dependency('libzstd'),
  dependency('zlib'),
]

native_sources = files(
  'classic/batch.c',
  'classic/tileset.c',
  'common/swatches.c',
  'excerpt.c',
  'files.c',
  'gif/write.c',
  'load.c',
  'paintings.c',
  'png/mosaic.c',
  'png/read.c',
  'png/tileset.c',
  'png/write.c',
  'poses.c',
  'text/read.c',
  'tiled/art.c',
  'tiled/cells.c',
  'tiled/document.c',
  'tiled/from_json.c',
  'tiled/identity.c',
  'tiled/inherit.c',
  'tiled/map.c',
  'tiled/painting.c',
  'tiled/paths.c',
  'tiled/sample.c',
  'tiled/sheet.c',
  'tiled/source.c',
  'tiled/tileset.c',
  'tiled/to_json.c',
  'tiled/to_xml.c',
  'tiled/wang.c',
  'tiled/write.c',
  'vox/write.c',
  'xml/edit.c',
  'xml/xml.c',
)

formats_includes = [model_include, check_include, formats_include, puzzles_include]

formats_lib = library(
  'weft-formats',
  portable_sources,
  native_sources,
  pack_sources,
  render_sources,
  check_sources,
  puzzles_sources,
  link_whole: model_objects,
  c_args: '-DWEFT_ALL_FORMATS',
  include_directories: formats_includes,
  dependencies: formats_needs,
  kwargs: library_options,
)

formats_dep = declare_dependency(
  include_directories: formats_includes,
  link_with: formats_lib,
  dependencies: formats_needs,
)
