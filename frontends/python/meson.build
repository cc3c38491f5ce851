# The Python package. It reaches its own copy of the library through cffi.
python_objects = static_library('weft-python', 'poll.c', include_directories: api_includes)

# Any other build compiles only that, for the warnings and the linters.
if not get_option('python')
  subdir_done()
endif

py = import('python').find_installation(pure: false)

shared_module(
  'weft',
  link_whole: [python_objects, api_lib.get_static_lib()],
  dependencies: api_needs,
  name_prefix: 'lib',
  name_suffix: 'so',
  install: true,
  install_dir: py.get_install_dir() / 'weft/lib',
)

custom_target(
  input: ['declare.py', '../../csp/include/weft/base.h', '../api/include/weft/weft.h', 'poll.h'],
  output: '_declarations.py',
  command: [py, '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: py.get_install_dir() / 'weft',
)

py.install_sources(
  'weft/__init__.py',
  'weft/_display.py',
  'weft/_errors.py',
  'weft/_functions.py',
  'weft/_inputs.py',
  'weft/_map.py',
  'weft/_model.py',
  'weft/_native.py',
  'weft/_palette.py',
  'weft/_puzzle.py',
  'weft/_reports.py',
  'weft/_world.py',
  'weft/_writing.py',
  'weft/py.typed',
  subdir: 'weft',
)
