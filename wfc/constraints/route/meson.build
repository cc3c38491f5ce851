route_sources = files()
