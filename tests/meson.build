check_dep = dependency('check')

suite_dep = declare_dependency(
  include_directories: include_directories('support'),
  link_with: static_library('suite', 'support/main.c', dependencies: check_dep),
  dependencies: check_dep,
)

subdir('support')
subdir('csp')
subdir('wfc')
subdir('formats')
subdir('cli')
subdir('puzzles')
subdir('world')
subdir('threads')
subdir('docs')
subdir('release')
subdir('fuzz')
subdir('bench')
