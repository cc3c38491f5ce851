check_sources = files('art.c', 'check.c', 'corners.c', 'partners.c', 'poses.c', 'reach.c')
