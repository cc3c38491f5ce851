subdir('puzzles')
subdir('formats')
subdir('cli')
