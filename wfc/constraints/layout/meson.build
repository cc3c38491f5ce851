layout_sources = files(
  'apart.c',
  'census.c',
  'count.c',
  'images.c',
  'affinity.c',
  'pace.c',
  'run.c',
  'symmetry.c',
  'weights.c',
)
