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

# The steps are made of many small functions, and gcc's usual limit leaves too many of them as calls.
inlining = []
if cc.get_id() == 'gcc' and get_option('optimization') == '3'
  inlining = ['--param=max-inline-insns-auto=150', '--param=large-function-growth=800']
endif

engine = declare_dependency(
  link_with: static_library(
    'engine',
    engine_sources,
    c_args: inlining,
    include_directories: server_include,
    dependencies: libm,
  ),
  include_directories: server_include,
  dependencies: libm,
)
