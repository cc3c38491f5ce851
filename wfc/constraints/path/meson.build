path_sources = files(
  'barrier.c',
  'check.c',
  'kinds.c',
  'reach.c',
  'rule.c',
  'steps.c',
  'flood.c',
  'traps.c',
  'walk.c',
)
