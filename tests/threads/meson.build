# `./dev test --races` runs this suite under ThreadSanitizer.
test_sharing = executable(
  'test_sharing',
  'sharing.c',
  c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'docs/examples'),
  dependencies: [suite_dep, harness_dep, formats_dep, dependency('threads')],
)
test('sharing', test_sharing, suite: 'threads', timeout: 600)

test(
  'commands',
  python,
  args: ['-B', '-m', 'unittest', 'test_commands'],
  env: {
    'WEFT': weft_exe.full_path(),
    'PYTHONPATH': [meson.current_source_dir(), meson.current_source_dir() / '../cli'],
  },
  depends: weft_exe,
  suite: 'threads',
  timeout: 600,
)
