traps_sources = files()
