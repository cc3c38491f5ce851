preference_sources = files(
  'amount.c',
  'junctions.c',
  'length.c',
  'local.c',
  'loops.c',
  'neighbors.c',
  'preference.c',
  'resemble.c',
  'resemble_mix.c',
  'resemble_piece.c',
  'resemble_sheets.c',
  'variety.c',
)
