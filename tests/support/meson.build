harness_lib = static_library(
  'harness',
  'audit.c',
  'explanations.c',
  'fixpoint.c',
  'harness.c',
  'instance.c',
  'moves.c',
  'oracle.c',
  'problems.c',
  'replay.c',
  'scarcity.c',
  dependencies: [check_dep, csp_dep],
)

harness_dep = declare_dependency(link_with: harness_lib, dependencies: csp_dep)

map_harness_lib = static_library(
  'map-harness',
  'plain_wave.c',
  'scene.c',
  'tiny_layers.c',
  'tiny_map.c',
  'tiny_rules.c',
  dependencies: [check_dep, harness_dep, wfc_dep],
)

map_harness_dep = declare_dependency(
  link_with: map_harness_lib,
  dependencies: [harness_dep, wfc_dep, cc.find_library('m', required: false)],
)
