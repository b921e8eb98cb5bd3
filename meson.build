project(
  'ringmaster',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  '-DRINGMASTER_VERSION="@0@"'.format(meson.project_version()),
  # Fused multiply-adds would make orders differ between machines.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

# The name of the folders that hold a platform's own code.
platform = {'windows': 'windows', 'wasi': 'web'}.get(host_machine.system(), 'posix')
if platform == 'windows'
  # MinGW's printf knows %zu, but its compiler checks formats against Microsoft's.
  # Its isfinite() has a branch that narrows a double.
  add_project_arguments('-Wno-format', '-Wno-float-conversion', language: 'c')
endif
library_sources = get_option('library_sources')
if library_sources != ''
  add_project_arguments('-isystem', library_sources / 'headers', language: 'c')
endif

libm = cc.find_library('m', required: false)
threads = platform == 'posix' ? dependency('threads') : declare_dependency()

# embed.process('a/b.sql') lets C code say: const unsigned char text[] = {#include "b.sql.inc"}
embed = generator(find_program('scripts/embed'), output: '@PLAINNAME@.inc', arguments: '@INPUT@', capture: true)

root_include = include_directories('.')

subdir('proto')
subdir('wire')
subdir('client-sdk/c')
if platform == 'web' and get_option('sdk_only')
  subdir('client-sdk/javascript')
endif
if get_option('sdk_only') or meson.is_subproject() or (platform != 'posix' and library_sources == '')
  subdir_done()
endif

if platform == 'windows'
  threads = cc.find_library('winpthread') # The SDK alone needs none.
endif
subdir('libraries')
subdir('server')
if platform == 'web'
  subdir('client-sdk/javascript')
  executable('replay.wasm', 'tests/dist/replay.c', dependencies: replay, build_by_default: false)
  subdir_done()
endif
subdir('client-sdk/godot')
subdir('cli')

program_resources = []
if platform == 'windows'
  subdir('platforms/windows')
endif

# Here, so that they land side by side in the build folder as they do when installed.
ringmasterd = executable(
  'ringmasterd',
  daemon_sources,
  program_resources,
  dependencies: daemon_dependencies,
  install: true,
)
ringmaster = executable(
  'ringmaster',
  cli_sources,
  program_resources,
  c_args: '-DALLOCATIONS_FOLDER="@0@"'.format(libdir_from_bindir / 'ringmaster'),
  dependencies: cli_dependencies,
  install: true,
  install_rpath: get_option('prefix') == '/usr' ? '' : '$ORIGIN' / libdir_from_bindir,
)
if platform == 'windows'
  subdir_done()
endif

allocation_counter = shared_module(
  'ringmaster-allocations',
  'cli/bench/allocations.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: cc.find_library('dl', required: false),
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: get_option('libdir') / 'ringmaster',
)

subdir('examples')
subdir('deploy')
subdir('tests')
