formats_include = include_directories('include')
formats_needs = [
  wfc_dep,
  cc.find_library('m', required: false),
  dependency('expat'),
  dependency('libcjson'),
  dependency('libgif'),
  dependency('libpng'),
  dependency('libzstd'),
  dependency('zlib'),
]

subdir('check')
subdir('pack')
subdir('tiled')
subdir('write')

# These need only cJSON, so a program without files or pictures can link them alone.
model_sources = files(
  'design/art.c',
  'design/design.c',
  'design/draft.c',
  'design/excerpt.c',
  'design/lesson.c',
  'design/matching.c',
  'design/painted.c',
  'design/painting.c',
  'design/recording.c',
  'design/shorthands.c',
  'design/spelling.c',
  'design/table.c',
  'design/utf8.c',
  'design/vox.c',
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

reader_sources = model_sources + files(
  'read/batch.c',
  'read/classic.c',
  'read/edges.c',
  'read/files.c',
  'read/load.c',
  'read/paintings.c',
  'read/png.c',
  'read/samples.c',
  'read/tables.c',
  'read/xml.c',
  'read/xml_edit.c',
)

model_needs = [wfc_dep, dependency('libcjson')]

model_lib = library(
  'weft-model',
  model_sources,
  'draw/boxes.c',
  'draw/color.c',
  'draw/glyphs.c',
  'draw/legend.c',
  'draw/motifs.c',
  'draw/words.c',
  include_directories: formats_include,
  dependencies: model_needs,
  kwargs: library_options,
)

model_dep = declare_dependency(
  include_directories: formats_include,
  link_with: model_lib,
  dependencies: model_needs,
)

# It has all of weft-model too, whose inner functions it shares, so a program links one or the other.
formats_lib = library(
  'weft-formats',
  reader_sources,
  check_sources,
  pack_sources,
  tiled_sources,
  writer_sources,
  puzzles_sources,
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
