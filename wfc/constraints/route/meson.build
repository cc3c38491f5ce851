route_sources = files(
  'ends.c',
  'flood.c',
  'legs.c',
  'locks.c',
  'plan.c',
  'route.c',
  'seek.c',
  'feasibility.c',
)
