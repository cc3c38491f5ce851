here = meson.current_source_dir()

puzzle_suites = [
  'data',
  'expressions',
  'flatzinc',
  'grids',
  'hints',
  'inventing',
  'minizinc',
  'models',
  'optimizing',
  'overlaps',
  'shapes',
]

foreach name : puzzle_suites
  test(name, python, args: unittest + ['test_' + name], workdir: here, suite: 'puzzles', kwargs: script)
endforeach

test(
  'memory',
  executable('test_puzzle_memory', 'memory.c', dependencies: [suite_dep, harness_dep, formats_dep]),
  suite: 'puzzles',
  timeout: 600,
)
