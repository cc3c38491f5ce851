wfc_include = include_directories('include')

subdir('rules')

wfc_lib = library(
  'weft-wfc',
  rules_sources,
  include_directories: wfc_include,
  dependencies: csp_dep,
  gnu_symbol_visibility: 'hidden',
)

wfc_dep = declare_dependency(
  include_directories: wfc_include,
  link_with: wfc_lib,
  dependencies: csp_dep,
)
