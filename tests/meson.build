check_dep = dependency('check')

suite_dep = declare_dependency(
  include_directories: include_directories('support'),
  link_with: static_library('suite', 'support/main.c', dependencies: check_dep),
  dependencies: check_dep,
)

# Debian's Pillow is not seen by other Pythons that may come first on the PATH.
python = find_program('/usr/bin/python3', 'python3')

# What the suites in Python are declared with. Each runs in its own folder, to be found by name.
unittest = ['-B', '-m', 'unittest']
script_env = {'WEFT': weft_exe.full_path(), 'PYTHONPATH': meson.current_source_dir() / 'cli'}
script = {'env': script_env, 'depends': weft_exe, 'timeout': 600}

subdir('support')
subdir('csp')
subdir('wfc')
subdir('formats')
subdir('model')
subdir('render')
subdir('api')
subdir('cli')
subdir('puzzles')
subdir('levels')
subdir('world')
subdir('threads')
subdir('docs')
subdir('release')
subdir('fuzz')
subdir('bench')
