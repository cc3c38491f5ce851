# Offers the libraries to other projects: as a subproject, or once installed.
offered = {
  'weft-csp': [csp_lib, csp_dep, ['csp'], 'A constraint solver'],
  'weft-wfc': [wfc_lib, wfc_dep, ['wfc'], 'Wave Function Collapse on the weft solver'],
}
if get_option('frontends')
  offered += {
    'weft-model': [model_lib, model_dep, [], 'Loads self-contained weft models from memory'],
    'weft-formats': [
      formats_lib,
      formats_dep,
      ['frontends/formats', 'frontends/puzzles'],
      'Reads and writes all the files that weft knows',
    ],
  }
endif

below = []
foreach name, parts : offered
  meson.override_dependency(name, parts[1])
  if not meson.is_subproject()
    import('pkgconfig').generate(parts[0], description: parts[3], requires: below)
    foreach folder : parts[2]
      install_subdir(
        meson.project_source_root() / folder / 'include/weft',
        install_dir: get_option('includedir'),
      )
    endforeach
  endif
  if below.length() == 0 or name == 'weft-wfc'
    below = [parts[0]]
  endif
endforeach

if get_option('frontends') and not meson.is_subproject()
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
