layout_sources = files(
  'apart.c',
  'count.c',
  'images.c',
  'leaning.c',
  'pace.c',
  'run.c',
  'symmetry.c',
  'weights.c',
)
