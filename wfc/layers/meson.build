layer_sources = files(
  'fitting.c',
  'layers.c',
  'placing.c',
  'stack.c',
  'stacks.c',
  'values.c',
)
