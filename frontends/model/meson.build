model_include = include_directories('include')

# These need only cJSON.
model_sources = files(
  'design/art.c',
  'design/builder.c',
  'design/color.c',
  'design/design.c',
  'design/drawing.c',
  'design/edges.c',
  'design/large.c',
  'design/large_art.c',
  'design/layers.c',
  'design/learning.c',
  'design/margins.c',
  'design/matching.c',
  'design/painted.c',
  'design/painting.c',
  'design/shorthands.c',
  'design/spelling.c',
  'design/stack_matching.c',
  'design/stacking.c',
  'design/utf8.c',
  'json/cells.c',
  'json/constraints.c',
  'json/drawing.c',
  'json/factors.c',
  'json/fields.c',
  'json/footprint.c',
  'json/layers.c',
  'json/learn.c',
  'json/map.c',
  'json/memory.c',
  'json/model.c',
  'json/parse.c',
  'json/places.c',
  'json/recompile.c',
  'json/sources.c',
  'json/tiles.c',
  'json/values.c',
)

pack_sources = files(
  'pack/constraints.c',
  'pack/footprint.c',
  'pack/model.c',
  'pack/text.c',
  'pack/tiles.c',
)

# The builds for WebAssembly and Godot take only the lists.
if not get_option('frontends')
  subdir_done()
endif

cjson_dep = dependency('libcjson')
model_needs = [wfc_dep, cjson_dep]

# weft-formats calls inner functions of weft-model, which are not exported. So both hold these
# objects, and a program links one or the other.
model_objects = static_library(
  'weft-model-objects',
  model_sources,
  include_directories: [model_include, wfc_include, csp_include],
  dependencies: cjson_dep.partial_dependency(compile_args: true, includes: true),
  gnu_symbol_visibility: 'hidden',
)

model_lib = library(
  'weft-model',
  link_whole: model_objects,
  include_directories: model_include, # for weft-model-uninstalled.pc
  dependencies: model_needs,
  kwargs: library_options,
)

model_dep = declare_dependency(
  include_directories: model_include,
  link_with: model_lib,
  dependencies: model_needs,
)
