graph_sources = files('connected.c', 'cut.c', 'dead_ends.c', 'graph.c', 'grid.c', 'loops.c', 'passages.c', 'split.c')
