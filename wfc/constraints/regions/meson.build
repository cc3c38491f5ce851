regions_sources = files('corridors.c', 'kind.c', 'outline.c', 'quota.c', 'shortcuts.c', 'sowing.c')
