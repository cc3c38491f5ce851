connected_sources = files('connected.c')
