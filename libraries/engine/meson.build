# What the in-process engine needs.

# A rulebook is read once, so in its readers size counts for more than speed.
small = ['-w', platform == 'web' ? '-Oz' : '-Os']

folder = library_sources / 'libcsv'
csv = declare_dependency(
  link_with: static_library('csv', folder / 'libcsv.c', c_args: '-w', kwargs: foreign),
  compile_args: ['-isystem', folder],
)

folder = library_sources / 'libyaml'
sources = []
foreach name : ['api', 'dumper', 'emitter', 'loader', 'parser', 'reader', 'scanner', 'writer']
  sources += folder / 'src' / name + '.c'
endforeach
usage = ['-isystem', folder / 'include', '-DYAML_DECLARE_STATIC']
version = ['-DYAML_VERSION_STRING=""', '-DYAML_VERSION_MAJOR=0', '-DYAML_VERSION_MINOR=0', '-DYAML_VERSION_PATCH=0']
built = static_library('yaml', sources, c_args: [small, usage, version], kwargs: foreign)
meson.override_dependency('yaml-0.1', declare_dependency(link_with: built, compile_args: usage))

folder = library_sources / 'jansson/src'
configure_file(
  input: folder / 'jansson_config.h.in',
  output: 'jansson_config.h',
  configuration: {
    'json_inline': 'inline',
    'json_have_long_long': 1,
    'json_have_localeconv': 1,
    'json_have_atomic_builtins': 1,
    'json_have_sync_builtins': 1,
  },
)
sources = []
foreach name : ['dump', 'error', 'hashtable', 'hashtable_seed', 'load', 'memory', 'pack_unpack', 'strbuffer', 'strconv', 'utf', 'value']
  sources += folder / name + '.c'
endforeach
features = {'HAVE_STDINT_H': 1, 'HAVE_UNISTD_H': 1, 'HAVE_ATOMIC_BUILTINS': 1, 'INITIAL_HASHTABLE_ORDER': 3}
features += {
  'posix': {'USE_URANDOM': 1, 'HAVE_FCNTL_H': 1},
  'windows': {'USE_WINDOWS_CRYPTOAPI': 1},
}.get(platform, {})
configure_file(output: 'jansson_private_config.h', configuration: features)
built = static_library('jansson', sources, c_args: [small, '-DHAVE_CONFIG_H'], kwargs: foreign)
meson.override_dependency(
  'jansson',
  declare_dependency(
    link_with: built,
    compile_args: ['-isystem', folder],
    include_directories: include_directories('.', is_system: true),
  ),
)

subdir('levels')
subdir('sqlite')
