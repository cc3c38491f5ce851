wfc_include = include_directories('include')

subdir('rules')
subdir('layers')
subdir('constraints/biomes')
subdir('constraints/layout')
subdir('constraints/path')
subdir('constraints/regions')
subdir('constraints/route')
subdir('constraints/stamp')
subdir('preferences')
subdir('world')

wfc_kernels = files(
  'constraints/adjacency_by_class.c',
  'constraints/adjacency_by_table.c',
  'constraints/adjacency_by_value.c',
)

wfc_variants = []
foreach variant, args : kernel_variants
  wfc_variants += static_library(
    'weft-wfc-' + variant,
    wfc_kernels,
    c_args: args,
    include_directories: [wfc_include, csp_include],
    gnu_symbol_visibility: 'hidden',
    override_options: kernel_options,
  )
endforeach

wfc_lib = library(
  'weft-wfc',
  rules_sources,
  layer_sources,
  biome_sources,
  layout_sources,
  path_sources,
  regions_sources,
  route_sources,
  stamp_sources,
  preference_sources,
  world_sources,
  'catalog.c',
  'constraints/adjacency.c',
  'constraints/adjacency_sweep.c',
  'constraints/adjacency_tables.c',
  'constraints/allowed.c',
  'constraints/connected.c',
  'constraints/edge.c',
  'constraints/kinds.c',
  'constraints/last_odds.c',
  'constraints/layer_adjacency.c',
  'constraints/margin.c',
  'constraints/paint.c',
  'constraints/way_graph.c',
  'constraints/whole.c',
  'map/anchors.c',
  'map/clash.c',
  'map/components.c',
  'map/large_tiles.c',
  'map/live.c',
  'map/map.c',
  'map/region.c',
  'map/specs.c',
  'map/verify.c',
  'map/way.c',
  'map/words.c',
  'topology/graph.c',
  'topology/links.c',
  'topology/near.c',
  'topology/steps.c',
  'topology/topology.c',
  link_whole: wfc_variants,
  include_directories: wfc_include,
  dependencies: csp_dep,
  kwargs: library_options,
)

wfc_dep = declare_dependency(
  include_directories: wfc_include,
  link_with: wfc_lib,
  dependencies: csp_dep,
)
