here = meson.current_source_dir()

cli_suites = [
  'batch',
  'biomes',
  'check',
  'dungeon',
  'examples',
  'failures',
  'gaps',
  'generate',
  'large',
  'layers',
  'ldtk',
  'levels',
  'limits',
  'mosaics',
  'options',
  'outputs',
  'pack',
  'painted',
  'preferences',
  'process',
  'reach',
  'regions',
  'saved',
  'schemas',
  'shapes',
  'stamps',
  'tiled',
  'tiled_identity',
  'tiled_random',
  'usage',
  'whole',
]

foreach name : cli_suites
  test(name, python, args: unittest + ['test_' + name], workdir: here, suite: 'cli', kwargs: script)
endforeach
