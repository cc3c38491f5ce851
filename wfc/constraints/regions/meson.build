regions_sources = files('kind.c', 'outline.c', 'quota.c', 'sowing.c')
