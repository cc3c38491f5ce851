formats_include = include_directories('include')

# These two lists need only cJSON.
model_sources = files(
  'design/art.c',
  'design/color.c',
  'design/design.c',
  'design/draft.c',
  'design/layers.c',
  'design/lesson.c',
  'design/margins.c',
  'design/matching.c',
  'design/painted.c',
  'design/painting.c',
  'design/recording.c',
  'design/shorthands.c',
  'design/spelling.c',
  'design/table.c',
  'design/utf8.c',
  'json/cells.c',
  'json/connected.c',
  'json/constraints.c',
  'json/layout.c',
  'json/learn.c',
  'json/map.c',
  'json/memory.c',
  'json/model.c',
  'json/parse.c',
  'json/paths.c',
  'json/pins.c',
  'json/places.c',
  'json/sources.c',
  'json/tiles.c',
  'json/values.c',
)

portable_sources = files(
  'draw/blocks.c',
  'draw/boxes.c',
  'draw/glyphs.c',
  'draw/hexagons.c',
  'draw/layout.c',
  'draw/legend.c',
  'draw/letters.c',
  'draw/meanings.c',
  'draw/motifs.c',
  'draw/painter.c',
  'draw/rows.c',
  'draw/sketch.c',
  'draw/walks.c',
  'draw/words.c',
  'read/files.c',
  'read/samples.c',
  'read/vox.c',
  'write/tables.c',
  'write/write.c',
)

# That is all that the WebAssembly build takes.
if not get_option('frontends')
  subdir_done()
endif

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
  'read/mosaic.c',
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
  'tiled/identity.c',
  'tiled/inherit.c',
  'tiled/map.c',
  'tiled/painting.c',
  'tiled/paths.c',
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
