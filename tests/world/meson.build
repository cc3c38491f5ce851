here = meson.current_source_dir()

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
  test(name, python, args: unittest + ['test_' + name], workdir: here, suite: 'world', kwargs: script)
endforeach
