layout_sources = files(
  'apart.c',
  'count.c',
  'images.c',
  'affinity.c',
  'pace.c',
  'run.c',
  'symmetry.c',
  'weights.c',
)
