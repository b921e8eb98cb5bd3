sdk_include = include_directories('include')
hide_dependencies = cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL')

openssl = dependency('openssl', version: '>=1.1.1', required: get_option('tls'))
platform = on_windows ? 'windows' : 'posix'
platform_libraries = on_windows ? [cc.find_library('ws2_32'), cc.find_library('bcrypt')] : [threads]

sdk_library = shared_library(
  'ringmaster',
  'src/base/axes.c',
  'src/base/client.c',
  'src/base/event_queue.c',
  'src/base/names.c',
  'src/client.c',
  'src/fight/attacks.c',
  'src/fight/columns.c',
  'src/fight/context.c',
  'src/fight/encounter.c',
  'src/fight/events.c',
  'src/fight/explain.c',
  'src/fight/frames.c',
  'src/fight/harm.c',
  'src/fight/map.c',
  'src/fight/on_wire.c',
  'src/fight/orders.c',
  'src/fight/placing.c',
  'src/fight/replies.c',
  'src/fight/resume.c',
  'src/fight/roster.c',
  'src/fight/route.c',
  'src/fight/sending.c',
  'src/fight/showing.c',
  'src/fight/skirmish.c',
  'src/fight/state.c',
  'src/fight/totals.c',
  'src/fight/turns.c',
  'src/link/backoff.c',
  'src/link/link.c',
  'src/link/lookup.c',
  'src/link/older.c',
  'src/link/pace.c',
  'src/link/probe.c',
  'src/link/servers.c',
  'src/link/standings.c',
  'src/link/tcp.c',
  'src/pump.c',
  'src/requests/answers.c',
  'src/requests/lanes.c',
  'src/requests/members.c',
  'src/requests/older.c',
  'src/requests/questions.c',
  'src/requests/queue.c',
  'src/requests/reports.c',
  'src/requests/results.c',
  'src/requests/results_file.c',
  'src/requests/saved.c',
  'src/requests/squads.c',
  'src/requests/waves.c',
  'src/link' / platform / 'files.c',
  'src/link' / platform / 'platform.c',
  'src/link' / platform / 'sockets.c',
  openssl.found() ? 'src/link/tls.c' : 'src/link/no_tls.c',
  c_args: '-DRM_BUILDING_LIBRARY',
  include_directories: [sdk_include, 'src'],
  dependencies: [wire, libm, openssl, platform_libraries],
  gnu_symbol_visibility: 'hidden',
  # A name look-up may still be running when a game unloads the library.
  link_args: hide_dependencies + (on_windows ? [] : ['-Wl,-z,nodelete']),
  name_prefix: on_windows ? '' : 'lib',
  soversion: on_windows ? '' : '0',
  install: true,
)
sdk = declare_dependency(link_with: sdk_library, include_directories: sdk_include)
meson.override_dependency('ringmaster', sdk)
install_headers('include/ringmaster.h', 'include/ringmaster_engine.h')

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'ringmaster',
  description: 'Combat management for role-playing games',
  libraries: ['-L${libdir}', '-lringmaster'],
)
