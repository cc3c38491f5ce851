layout_sources = files(
  'apart.c',
  'census.c',
  'count.c',
  'count_steering.c',
  'images.c',
  'affinity.c',
  'pace.c',
  'plots.c',
  'run.c',
  'run_min.c',
  'symmetry.c',
  'weights.c',
)
