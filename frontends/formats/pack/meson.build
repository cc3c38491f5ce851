pack_sources = files('constraints.c', 'model.c', 'text.c', 'tiles.c')
