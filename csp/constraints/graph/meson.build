graph_sources = files('components.c', 'connected.c', 'cut.c', 'dead_ends.c', 'graph.c', 'grid.c', 'loops.c', 'passages.c', 'repair.c', 'split.c')
