writer_sources = files(
  '../draw/boxes.c',
  '../draw/color.c',
  '../draw/glyphs.c',
  '../draw/legend.c',
  '../draw/motifs.c',
  '../draw/painter.c',
  '../draw/sketch.c',
  '../draw/words.c',
  'files.c',
  'png.c',
  'tables.c',
  'write.c',
)
