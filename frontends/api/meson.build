api_include = include_directories('include')

# These need only cJSON.
api_sources = files(
  'bands.c',
  'conflict.c',
  'context.c',
  'endless.c',
  'explain.c',
  'files.c',
  'findings.c',
  'format.c',
  'functions.c',
  'generator.c',
  'handle.c',
  'limits.c',
  'load.c',
  'options.c',
  'output.c',
  'output_memory.c',
  'render.c',
  'reply.c',
  'search.c',
  'sheet.c',
  'stuck.c',
  'verify.c',
  'wave.c',
  'wave_blend.c',
  'wave_collapse.c',
  'wave_edit.c',
  'wave_entropy.c',
  'wave_read.c',
  'wave_regions.c',
  'wave_stats.c',
  'write.c',
)

# weft-lite has these in place of the full library's further sources and formats.
lite_sources = files('no_disk.c') + portable_table_sources

# The builds for WebAssembly and Godot take only this list.
if not get_option('frontends')
  lite_library_sources = [
    api_sources,
    lite_sources,
    model_sources,
    render_sources,
    pack_sources,
    portable_sources,
  ]
  subdir_done()
endif

api_includes = [api_include, csp_include, wfc_include] + formats_includes
cjson_headers = cjson_dep.partial_dependency(compile_args: true, includes: true)

api_objects = static_library(
  'weft-api-objects',
  api_sources,
  include_directories: api_includes,
  dependencies: cjson_headers,
  gnu_symbol_visibility: 'hidden',
)

# Each library holds all that it needs of weft, so that a binding ships one file.
common_objects = [
  api_objects.extract_all_objects(recursive: true),
  model_objects.extract_all_objects(recursive: true),
  csp_lib.extract_all_objects(recursive: true),
  wfc_lib.extract_all_objects(recursive: true),
]
foreach variant : csp_variants + wfc_variants
  common_objects += variant.extract_all_objects(recursive: true)
endforeach

lite_needs = [cjson_dep, cc.find_library('m', required: false)]
api_needs = lite_needs + format_libraries

# Other languages need a shared library, whatever the default. But the objects of a static build
# for Windows export nothing.
static_only = host_machine.system() == 'windows' and get_option('default_library') == 'static'
api_options = library_options + {'include_directories': api_includes}
if get_option('b_sanitize') != 'none'
  api_options += {'override_options': ['b_lundef=false']}
endif
api_target = static_only ? 'static_library' : 'both_libraries'

api_lib = build_target(
  'weft',
  'check.c',
  'disk.c',
  'job_list.c',
  'puzzle_file.c',
  'puzzle_hints.c',
  'puzzle_invent.c',
  'puzzle_search.c',
  objects: common_objects + formats_lib.extract_all_objects(recursive: false),
  dependencies: api_needs,
  target_type: api_target,
  kwargs: api_options,
)

lite_lib = build_target(
  'weft-lite',
  lite_sources,
  objects: common_objects + formats_lib.extract_objects(portable_sources, pack_sources, render_sources),
  dependencies: lite_needs,
  target_type: api_target,
  kwargs: api_options,
)

api_static_dep = declare_dependency(
  include_directories: api_includes,
  link_with: static_only ? api_lib : api_lib.get_static_lib(),
  dependencies: api_needs,
)
api_shared_dep = declare_dependency(include_directories: api_includes, link_with: api_lib)
lite_static_dep = declare_dependency(
  include_directories: api_includes,
  link_with: static_only ? lite_lib : lite_lib.get_static_lib(),
  dependencies: lite_needs,
)
lite_shared_dep = declare_dependency(include_directories: api_includes, link_with: lite_lib)

api_dep = get_option('default_library') == 'static' ? api_static_dep : api_shared_dep
lite_dep = get_option('default_library') == 'static' ? lite_static_dep : lite_shared_dep
