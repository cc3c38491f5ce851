preference_sources = files(
  'amount.c',
  'junctions.c',
  'length.c',
  'local.c',
  'loops.c',
  'neighbors.c',
  'preference.c',
)
