subdir('formats')
subdir('cli')
