layout_sources = files('apart.c', 'count.c', 'leaning.c', 'pace.c', 'run.c')
