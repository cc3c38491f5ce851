path_sources = files('steps.c')
