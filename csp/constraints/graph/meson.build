graph_sources = files('connected.c', 'dead_ends.c', 'graph.c', 'loops.c', 'passages.c', 'split.c')
