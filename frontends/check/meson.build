check_include = include_directories('include')

check_sources = files(
  'art.c',
  'check.c',
  'corners.c',
  'cutting.c',
  'partners.c',
  'poses.c',
  'reach.c',
  'sample.c',
  'sheet.c',
)
