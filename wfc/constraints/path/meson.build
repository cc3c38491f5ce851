path_sources = files('check.c', 'rule.c', 'steps.c', 'survey.c', 'walk.c')
