project(
  'weft',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'default_library=static'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    # A fused multiply-add rounds differently, and a seed must give the same map everywhere.
    '-ffp-contract=off',
  ),
  # uthash would otherwise end the program when memory runs out.
  '-DHASH_NONFATAL_OOM=1',
  language: 'c',
)

# The inner loops are compiled a second time for AVX2, and the solver picks at run time.
kernel_variants = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_args = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt', '-DWEFT_VARIANT_AVX2']
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    # There gcc keeps vectors on a stack that it cannot align for them.
    avx2_args += '-Wa,-muse-unaligned-vector-move'
  endif
  kernel_variants += {'avx2': avx2_args}
  add_project_arguments('-DWEFT_BUILD_AVX2', language: 'c')
endif

# A build for size, as the playground's is, keeps them fast.
kernel_options = get_option('optimization') == 's' ? ['optimization=3'] : []

if host_machine.system() == 'windows'
  # For C's own formats, such as %zu, in messages.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', language: 'c')
  if get_option('default_library') != 'static'
    add_project_arguments('-DWEFT_BUILD_DLL', language: 'c')
  endif
endif
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DWEFT_SANITIZED', language: 'c')
endif

cc.has_header('uthash.h', required: true)

# What every library is declared with. The soname changes only if the interface ever has to.
library_options = {
  'version': meson.project_version(),
  'soversion': 0,
  'gnu_symbol_visibility': 'hidden',
  'install': not meson.is_subproject() and not get_option('python'),
}

subdir('csp')
subdir('wfc')

if get_option('frontends')
  subdir('frontends')
  subdir('frontends/python')
  if get_option('python')
    subdir_done()
  endif
  # Declared here so that the binary lies at the top of the build folder.
  weft_exe = executable(
    'weft',
    cli_sources,
    c_args: '-D_XOPEN_SOURCE=700',
    dependencies: [api_dep, cjson_dep, dependency('threads')],
    install: not meson.is_subproject(),
  )
  # Likewise, for `minizinc --solver build/weft.msc`.
  configure_file(
    input: 'frontends/minizinc/weft.msc.in',
    output: 'weft.msc',
    configuration: {
      'VERSION': meson.project_version(),
      'EXECUTABLE': weft_exe.full_path(),
      'LIBRARY': meson.current_source_dir() / 'frontends/minizinc/library',
    },
  )
endif
subdir('frontends/install')
if get_option('frontends') and get_option('tests') and not meson.is_subproject()
  subdir('docs/examples')
  subdir('tests')
endif
if host_machine.system() == 'wasi' or get_option('godot_header') != ''
  subdir('frontends/model')
  subdir('frontends/render')
  subdir('frontends/formats')
  subdir('frontends/api')
  subdir(host_machine.system() == 'wasi' ? 'frontends/web/wasm' : 'frontends/godot/extension')
endif
