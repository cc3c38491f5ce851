csp_include = include_directories('include')

csp_lib = library(
  'weft-csp',
  'constraints/linear.c',
  'constraints/predicate.c',
  'support/error.c',
  'support/log2.c',
  'support/pool.c',
  include_directories: csp_include,
  gnu_symbol_visibility: 'hidden',
)

csp_dep = declare_dependency(include_directories: csp_include, link_with: csp_lib)
