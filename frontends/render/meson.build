render_include = include_directories('include')

render_sources = files(
  'blocks.c',
  'boxes.c',
  'contact_sheet.c',
  'glyphs.c',
  'hexagons.c',
  'layout.c',
  'legend.c',
  'letters.c',
  'meanings.c',
  'motifs.c',
  'painter.c',
  'rows.c',
  'sketch.c',
  'walks.c',
  'words.c',
)
