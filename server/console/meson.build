if platform != 'windows'
  microhttpd = dependency('libmicrohttpd', version: '>=0.9.74')
endif

page_files = files(run_command('sh', '-c', 'ls page/*.js page/*.css page/*.svg page/*.html', check: true).stdout().split())
subdir('page/playground')

# The JavaScript package as a browser loads it, with the module that scripts/build-playground makes.
sdk_files = []
if get_option('playground') != ''
  foreach name : ['api.js', 'description.js', 'ringmaster.wasm']
    sdk_files += files(get_option('playground') / name)
  endforeach
  foreach name : [
    'browser',
    'calls',
    'client',
    'connect',
    'encounter',
    'engine',
    'errors',
    'instance',
    'memory',
    'network',
    'values',
    'websocket',
  ]
    sdk_files += files('../../client-sdk/javascript/src' / name + '.js')
  endforeach
endif

page = custom_target(
  output: 'page.inc',
  command: [find_program('../../scripts/embed-page'), '/', page_files, '/playground/', playground_files, '/sdk/', sdk_files],
  capture: true,
)

console_sources = files(run_command('sh', '-c', 'ls *.c', check: true).stdout().split(), platform / 'system.c')
console_needs = [
  auth,
  replay,
  service,
  store,
  dependency('jansson'),
  microhttpd,
  dependency('libutf8proc'),
  dependency('libuv'),
]
console = declare_dependency(
  link_with: static_library('console', console_sources, page, dependencies: console_needs),
  dependencies: console_needs,
)
