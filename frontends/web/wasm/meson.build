cjson_source = get_option('cjson_source')
cjson_lib = static_library('cjson', cjson_source / 'cJSON.c', c_args: '-w')

# The linker leaves out whatever these do not need. ../weft/exports.ts gives them their types.
exports = [
  'malloc',
  'free',
  'weft_version',
  'weft_free',
  'weft_context_new',
  'weft_output_to_memory',
  'weft_output_bytes',
  'weft_output_free',
  'weft_generator_parse',
  'weft_generator_free',
  'weft_generator_describe',
  'weft_generator_render_tiles',
  'weft_wave_new',
  'weft_wave_free',
  'weft_wave_reset',
  'weft_wave_solve',
  'weft_wave_step',
  'weft_wave_decide',
  'weft_wave_propagate',
  'weft_wave_cells',
  'weft_wave_candidates',
  'weft_wave_entropy',
  'weft_wave_regions',
  'weft_wave_collapse',
  'weft_wave_undo',
  'weft_wave_pin',
  'weft_wave_unpin',
  'weft_wave_count',
  'weft_wave_conflict',
  'weft_wave_blend',
  'weft_wave_write',
  'weft_endless_new',
  'weft_endless_free',
  'weft_endless_block_size',
  'weft_endless_cells',
  'weft_endless_tally',
]

executable(
  'weft',
  'host.c',
  lite_library_sources,
  name_suffix: 'wasm',
  c_args: ['-isystem', cjson_source, '-D_XOPEN_SOURCE=700'],
  include_directories: [csp_include, wfc_include, model_include, render_include, formats_include, api_include],
  # Linking the libraries themselves would take --start-group, which wasm-ld rejects.
  objects: [
    cjson_lib.extract_all_objects(recursive: true),
    csp_lib.extract_all_objects(recursive: true),
    wfc_lib.extract_all_objects(recursive: true),
  ],
  link_args: [
    '-mexec-model=reactor',
    '-Wl,--export=' + ',--export='.join(exports),
    '-Wl,--strip-all',
    '-Wl,--stack-first',
    '-Wl,-z,stack-size=1048576',
  ],
)
