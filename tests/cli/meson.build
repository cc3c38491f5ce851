# Debian's Pillow is not seen by other Pythons that may come first on the PATH.
python = find_program('/usr/bin/python3', 'python3')

cli_suites = [
  'batch',
  'check',
  'examples',
  'failures',
  'generate',
  'levels',
  'limits',
  'outputs',
  'pack',
  'painted',
  'process',
  'schemas',
  'shapes',
  'tiled',
  'usage',
  'whole',
]

foreach name : cli_suites
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    env: {'WEFT': weft_exe.full_path(), 'PYTHONPATH': meson.current_source_dir()},
    depends: weft_exe,
    suite: 'cli',
    timeout: 600,
  )
endforeach
