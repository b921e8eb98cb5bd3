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

# The steps are many small functions, of which gcc's usual limits leave too many as calls. They also
# clear small arrays, for which its own `rep stos` is slower than memset.
tuning = []
if cc.get_id() == 'gcc' and get_option('optimization') == '3'
  tuning = cc.get_supported_arguments(
    '--param=max-inline-insns-auto=150',
    '--param=large-function-growth=800',
    '-mstringop-strategy=libcall',
  )
endif

engine = declare_dependency(
  link_with: static_library(
    'engine',
    engine_sources,
    c_args: tuning,
    include_directories: server_include,
    dependencies: libm,
  ),
  include_directories: server_include,
  dependencies: libm,
)
