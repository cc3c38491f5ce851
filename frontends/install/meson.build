# Offers the libraries to other projects: as a subproject, or once installed.

# Each has its library, its dependency, what it requires and a description.
offered = {
  'weft-csp': [csp_lib, csp_dep, [], 'A constraint solver'],
  'weft-wfc': [wfc_lib, wfc_dep, [csp_lib], 'Wave Function Collapse on the weft solver'],
}
folders = ['csp', 'wfc']
if get_option('frontends')
  offered += {
    'weft-model': [model_lib, model_dep, [wfc_lib], 'Loads self-contained weft models from memory'],
    'weft-formats': [formats_lib, formats_dep, [wfc_lib], 'Reads and writes maps and puzzles'],
    'weft': [api_lib, api_dep, [], 'Makes maps and worlds, and solves puzzles'],
    'weft-lite': [lite_lib, lite_dep, [], 'Makes maps and worlds, with no picture or XML library'],
  }
  folders += [
    'frontends/model',
    'frontends/render',
    'frontends/check',
    'frontends/formats',
    'frontends/puzzles',
    'frontends/api',
  ]
endif

foreach name, parts : offered
  meson.override_dependency(name, parts[1])
endforeach

if meson.is_subproject()
  subdir_done()
endif

foreach name, parts : offered
  import('pkgconfig').generate(parts[0], requires: parts[2], description: parts[3])
endforeach

foreach folder : folders
  install_subdir(
    meson.project_source_root() / folder / 'include/weft',
    install_dir: get_option('includedir'),
  )
endforeach

if get_option('frontends')
  data = get_option('datadir')
  install_man('weft.1')
  install_subdir('../../docs/schemas', install_dir: data / 'weft')
  install_subdir('../minizinc/library', install_dir: data / 'minizinc/weft', strip_directory: true)
  configure_file(
    input: '../minizinc/weft.msc.in',
    output: 'weft.msc',
    configuration: {
      'VERSION': meson.project_version(),
      'EXECUTABLE': get_option('prefix') / get_option('bindir') / 'weft',
      'LIBRARY': '../weft',
    },
    install_dir: data / 'minizinc/solvers',
  )
endif
