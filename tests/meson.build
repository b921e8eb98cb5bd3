check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

test_arguments = ['-DPROJECT_ROOT="@0@"'.format(meson.project_source_root())]
# Check's macros convert freely.
test_arguments += cc.get_supported_arguments('-Wno-conversion', '-Wno-gnu-zero-variadic-macro-arguments')
# With sanitizers, optimising the tests' own code takes longer than it saves.
if get_option('b_sanitize') != 'none'
  test_arguments += '-O1'
endif

suite = declare_dependency(
  link_whole: static_library(
    'suite',
    'support/main.c',
    c_args: test_arguments,
    dependencies: check,
  ),
  include_directories: include_directories('.'),
  compile_args: test_arguments,
  dependencies: check,
)

subdir('formats')
subdir('sheets')
subdir('levels')
subdir('daemon')
subdir('store')
subdir('python')
subdir('sdk')
subdir('stage')
subdir('cli')
subdir('bench')
subdir('difficulty')
subdir('balance')
subdir('nav')
subdir('maps')
subdir('brain')
subdir('enemies')
subdir('squad')
subdir('scale')
subdir('faults')
subdir('access')
subdir('simulation')
subdir('fuzz')
subdir('wire')
subdir('faults_memory')
subdir('admin')
subdir('console')
subdir('playground')
subdir('install')
subdir('csharp')
subdir('fleet')
subdir('shipping')
subdir('windows')
subdir('godot')
subdir('javascript')
subdir('lua')
subdir('dist')
subdir('release')
