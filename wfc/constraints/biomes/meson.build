biome_sources = files('biomes.c', 'downhill.c', 'heights.c', 'misfits.c', 'noise.c')
