formats_include = include_directories('include')

# These need only cJSON.
portable_sources = files(
  'classic/list.c',
  'common/color_table.c',
  'common/colors.c',
  'common/labels.c',
  'common/lines.c',
  'common/reading.c',
  'common/samples.c',
  'common/writing.c',
  'csv/csv.c',
  'excerpt.c',
  'io/file_system.c',
  'io/paths.c',
  'io/sink.c',
  'json/objects.c',
  'json/write.c',
  'json_files.c',
  'load.c',
  'loader.c',
  'lookup.c',
  'memory.c',
  'paintings.c',
  'picture/cleaning.c',
  'picture/colors.c',
  'picture/level.c',
  'poses.c',
  'text/sample.c',
  'text/text.c',
  'vox/read.c',
  'vox/vox.c',
  'vox/write.c',
  'write.c',
)

# A build without the further libraries links this table in place of the native sources.
portable_table_sources = files(
  'picture/decoded.c',
  'portable_table.c',
)

# That is all that the builds for WebAssembly and Godot take.
if not get_option('frontends')
  subdir_done()
endif

format_libraries = [
  dependency('expat'),
  dependency('libgif'),
  dependency('libjpeg'),
  dependency('libpng'),
  dependency('libzstd'),
  dependency('zlib'),
]
formats_needs = model_needs + [cc.find_library('m', required: false)] + format_libraries

native_sources = files(
  'batch.c',
  'classic/tileset.c',
  'files.c',
  'gif/write.c',
  'io/disk.c',
  'jpeg/read.c',
  'ldtk/cells.c',
  'ldtk/edit.c',
  'ldtk/entities.c',
  'ldtk/painting.c',
  'ldtk/project.c',
  'ldtk/sample.c',
  'ldtk/write.c',
  'on_disk.c',
  'picture/tileset.c',
  'png/format.c',
  'png/read.c',
  'png/write.c',
  'table.c',
  'tiled/art.c',
  'tiled/cells.c',
  'tiled/document.c',
  'tiled/formats.c',
  'tiled/from_json.c',
  'tiled/identity.c',
  'tiled/inherit.c',
  'tiled/large.c',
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
  'xml/edit.c',
  'xml/xml.c',
)

formats_includes = [model_include, render_include, check_include, formats_include, puzzles_include]

formats_lib = library(
  'weft-formats',
  portable_sources,
  native_sources,
  pack_sources,
  render_sources,
  check_sources,
  puzzles_sources,
  link_whole: model_objects,
  include_directories: formats_includes,
  dependencies: formats_needs,
  kwargs: library_options,
)

formats_dep = declare_dependency(
  include_directories: formats_includes,
  link_with: formats_lib,
  dependencies: formats_needs,
)
