rules_sources = files(
  'catalog.c',
  'compile.c',
  'learn.c',
  'matrix.c',
  'pairs.c',
  'patterns.c',
  'poses.c',
  'rules.c',
  'sides.c',
  'sockets.c',
  'tileset.c',
)
