csp_include = include_directories('include')

csp_variants = []
if avx2_args.length() > 0
  csp_variants += static_library(
    'weft-csp-avx2',
    'engine/kernels.c',
    c_args: avx2_args,
    include_directories: csp_include,
    gnu_symbol_visibility: 'hidden',
  )
endif

subdir('constraints/graph')

csp_lib = library(
  'weft-csp',
  graph_sources,
  'constraints/arithmetic.c',
  'constraints/circuit.c',
  'constraints/clause.c',
  'constraints/count.c',
  'constraints/cumulative.c',
  'constraints/distinct.c',
  'constraints/distinct_matching.c',
  'constraints/element.c',
  'constraints/equality.c',
  'constraints/extremum.c',
  'constraints/inverse.c',
  'constraints/linear.c',
  'constraints/linear_post.c',
  'constraints/permutations.c',
  'constraints/posting.c',
  'constraints/predicate.c',
  'constraints/ranges.c',
  'constraints/regular.c',
  'constraints/table.c',
  'engine/buckets.c',
  'engine/domain.c',
  'engine/enumerate.c',
  'engine/history.c',
  'engine/interact.c',
  'engine/kernels.c',
  'engine/learn/activity.c',
  'engine/learn/adopt.c',
  'engine/learn/analyze.c',
  'engine/learn/draft.c',
  'engine/learn/explain.c',
  'engine/learn/nogoods.c',
  'engine/learn/saved.c',
  'engine/learn/turns.c',
  'engine/learn/watches.c',
  'engine/model.c',
  'engine/narrow.c',
  'engine/order.c',
  'engine/patch.c',
  'engine/propagate.c',
  'engine/recover.c',
  'engine/root.c',
  'engine/search.c',
  'engine/solver.c',
  'engine/steer.c',
  'engine/trail.c',
  'engine/values.c',
  'engine/watch.c',
  'support/error.c',
  'support/log2.c',
  'support/pool.c',
  link_whole: csp_variants,
  include_directories: csp_include,
  gnu_symbol_visibility: 'hidden',
)

csp_dep = declare_dependency(include_directories: csp_include, link_with: csp_lib)
