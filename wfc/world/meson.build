world_sources = files(
  'base.c',
  'cache.c',
  'layers.c',
  'networks.c',
  'pieces.c',
  'plan.c',
  'window.c',
  'world.c',
)
