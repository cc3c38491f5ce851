# `./dev test --races` runs this suite under ThreadSanitizer.
here = meson.current_source_dir()

test_sharing = executable(
  'test_sharing',
  'sharing.c',
  dependencies: [formats_support_dep, dependency('threads')],
)
test('sharing', test_sharing, suite: 'threads', timeout: 600)

test('commands', python, args: unittest + ['test_commands'], workdir: here, suite: 'threads', kwargs: script)
