# test_install.py takes minutes and more tools, so `./dev release` runs it.
foreach name : ['client', 'hashes']
  executable(name, name + '.c', dependencies: wfc_dep)
endforeach

test(
  'layers',
  python,
  args: ['-B', '-m', 'unittest', 'test_layers'],
  env: {'PYTHONPATH': meson.current_source_dir()},
  suite: 'release',
)
