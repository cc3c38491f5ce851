path_sources = files(
  'barrier.c',
  'check.c',
  'reach.c',
  'rule.c',
  'steps.c',
  'survey.c',
  'traps.c',
  'walk.c',
)
