here = meson.current_source_dir()

# test_install.py takes minutes and more tools, so `./dev release` runs it.
foreach name : ['client', 'hashes']
  executable(name, name + '.c', dependencies: wfc_dep)
endforeach

foreach name : ['layers', 'version1']
  test(name, python, args: unittest + ['test_' + name], workdir: here, suite: 'release', kwargs: script)
endforeach

test('layout', python, args: unittest + ['test_layout'], workdir: here, suite: 'release', kwargs: script)
