subdir('formats')
subdir('puzzles')
subdir('cli')
