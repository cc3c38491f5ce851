stamp_sources = files(
  'drawing.c',
  'laying.c',
  'matches.c',
  'misfits.c',
  'sites.c',
  'stamp.c',
  'words.c',
)
