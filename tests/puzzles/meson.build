foreach name : ['expressions', 'flatzinc', 'grids', 'minizinc', 'models']
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    env: {
      'WEFT': weft_exe.full_path(),
      'PYTHONPATH': ':'.join([meson.current_source_dir(), meson.current_source_dir() / '../cli']),
    },
    depends: weft_exe,
    suite: 'puzzles',
    timeout: 600,
  )
endforeach

test(
  'memory',
  executable('test_puzzle_memory', 'memory.c', dependencies: [suite_dep, harness_dep, formats_dep]),
  suite: 'puzzles',
  timeout: 600,
)
