engine_sources = files(
  'array.c',
  'checks.c',
  'enemy_type.c',
  'geometry.c',
  'names.c',
  'pacing_curve.c',
  'retired.c',
  'rulebook.c',
)
subdir('brain')
subdir('difficulty')
subdir('encounter')
subdir('nav')
subdir('squad')
subdir('stage')

engine = declare_dependency(
  link_with: static_library('engine', engine_sources, include_directories: server_include, dependencies: libm),
  include_directories: server_include,
  dependencies: libm,
)
