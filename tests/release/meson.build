# test_install.py takes minutes and more tools, so `./dev release` runs it.
foreach name : ['client', 'hashes']
  executable(name, name + '.c', dependencies: wfc_dep)
endforeach

foreach name : ['layers', 'version1']
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    env: {
      'WEFT': weft_exe.full_path(),
      'PYTHONPATH': [meson.current_source_dir(), meson.current_source_dir() / '../cli'],
    },
    depends: weft_exe,
    suite: 'release',
    timeout: 600,
  )
endforeach
