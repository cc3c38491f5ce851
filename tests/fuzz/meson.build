# Without libFuzzer they are only compiled, so that the warnings and linters see them.
foreach name : ['designs', 'puzzles']
  if get_option('fuzz')
    executable(name, name + '.c', dependencies: formats_dep, link_args: '-fsanitize=fuzzer')
  else
    static_library('fuzz_' + name, name + '.c', dependencies: formats_dep)
  endif
endforeach
