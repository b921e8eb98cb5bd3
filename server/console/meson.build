if platform != 'windows'
  microhttpd = dependency('libmicrohttpd', version: '>=0.9.74')
endif

page_files = files(run_command('sh', '-c', 'ls page/*.js page/*.css page/*.svg page/*.html', check: true).stdout().split())
page = custom_target(
  input: page_files,
  output: 'page.inc',
  command: [find_program('../../scripts/embed-page'), '@INPUT@'],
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
  dependency('libuv'),
]
console = declare_dependency(
  link_with: static_library('console', console_sources, page, dependencies: console_needs),
  dependencies: console_needs,
)
