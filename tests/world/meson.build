foreach name : ['memory', 'networks', 'regions']
  program = executable(
    'test_world_' + name,
    name + '.c',
    'sights.c',
    dependencies: [suite_dep, map_harness_dep],
  )
  test(name, program, suite: 'world', timeout: 600)
endforeach

foreach name : ['command', 'parallel']
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    env: {
      'WEFT': weft_exe.full_path(),
      'PYTHONPATH': [meson.current_source_dir(), meson.current_source_dir() / '../cli'],
    },
    depends: weft_exe,
    suite: 'world',
    timeout: 600,
  )
endforeach
