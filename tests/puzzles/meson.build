here = meson.current_source_dir()

foreach name : ['expressions', 'flatzinc', 'grids', 'minizinc', 'models', 'optimizing', 'overlaps']
  test(name, python, args: unittest + ['test_' + name], workdir: here, suite: 'puzzles', kwargs: script)
endforeach

test(
  'memory',
  executable('test_puzzle_memory', 'memory.c', dependencies: [suite_dep, harness_dep, formats_dep]),
  suite: 'puzzles',
  timeout: 600,
)
