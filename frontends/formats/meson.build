formats_include = include_directories('include')
formats_needs = [wfc_dep, dependency('libcjson'), dependency('libpng'), dependency('expat')]

subdir('write')

reader_sources = files()

formats_lib = library(
  'weft-formats',
  reader_sources,
  writer_sources,
  include_directories: formats_include,
  dependencies: formats_needs,
  gnu_symbol_visibility: 'hidden',
)

formats_dep = declare_dependency(
  include_directories: formats_include,
  link_with: formats_lib,
  dependencies: formats_needs,
)
