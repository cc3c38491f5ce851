# The manual's `cc` must build as the libraries were built.
manual_cc = cc.cmd_array()
if get_option('b_sanitize') != 'none'
  manual_cc += '-fsanitize=' + get_option('b_sanitize')
endif

foreach name : ['blocks', 'headers', 'man_page', 'references']
  test(
    name,
    python,
    args: unittest + ['test_' + name],
    workdir: meson.current_source_dir(),
    env: script_env + {'MANUAL_CC': ' '.join(manual_cc)},
    depends: [weft_exe, model_lib, api_lib],
    suite: 'docs',
    timeout: 600,
  )
endforeach

test(
  'ascending',
  executable('test_ascending', 'ascending.c', dependencies: [suite_dep, harness_dep]),
  # It is only an example, so a few instances are enough.
  env: {'WEFT_ROUNDS': '20'},
  suite: 'docs',
  timeout: 600,
)
