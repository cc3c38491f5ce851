test(
  'random',
  python,
  args: unittest + ['test_random'],
  workdir: meson.current_source_dir(),
  suite: 'levels',
  kwargs: script,
)
