fuzzers = {
  'classic': ['designs.c', '-DEXTENSIONS="xml"'],
  'ldtk': ['designs.c', '-DEXTENSIONS="ldtk"'],
  'model': ['designs.c', '-DEXTENSIONS="json"'],
  'text': ['designs.c', '-DEXTENSIONS="csv","txt"'],
  'tiled': ['designs.c', '-DEXTENSIONS="tmj","tmx","tsj","tsx"'],
  'vox': ['designs.c', '-DEXTENSIONS="vox"'],
  'flatzinc': ['puzzles.c', '-DFORMAT=WEFT_PUZZLE_FLATZINC'],
  'nonogram': ['puzzles.c', '-DFORMAT=WEFT_PUZZLE_NONOGRAM'],
  'puzzle': ['puzzles.c', '-DFORMAT=WEFT_PUZZLE_JSON'],
  'slitherlink': ['puzzles.c', '-DFORMAT=WEFT_PUZZLE_SLITHERLINK'],
  'sudoku': ['puzzles.c', '-DFORMAT=WEFT_PUZZLE_SUDOKU'],
}

# Without libFuzzer they are only compiled, so that the warnings and linters see them.
programs = []
foreach name, parts : fuzzers
  programs += build_target(
    'fuzz_' + name,
    'fuzz.c',
    parts[0],
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    c_args: parts[1],
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
    dependencies: formats_dep,
  )
endforeach
alias_target('fuzzers', programs)
