connected_sources = files()
