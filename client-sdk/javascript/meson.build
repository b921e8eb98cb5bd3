# packaging/javascript puts these beside src/.
raw_layer = custom_target(
  'javascript',
  input: '../api/javascript.py',
  output: ['exports.txt', 'description.js', 'api.js', 'api.d.ts'],
  depend_files: files('../api/api.py', '../c/include/ringmaster.h', '../c/include/ringmaster_engine.h'),
  command: [find_program('/usr/bin/python3', 'python3', native: true), '-B', '@INPUT@', '@OUTDIR@'],
)

module_arguments = ['-mexec-model=reactor', '-Wl,--export=calloc,--export=free,--export=is_owed_answers,--export=fail_to_flush']

# For the console's playground, which has a daemon at hand.
if get_option('sdk_only')
  exports = custom_target(
    input: raw_layer[0],
    output: 'sdk_exports.txt',
    command: ['grep', '-v', '=rm_engine_', '@INPUT@'],
    capture: true,
  )
  executable(
    'ringmaster',
    'module.c',
    name_suffix: 'wasm',
    c_args: '-DWITHOUT_ENGINE',
    dependencies: static_sdk,
    link_args: [module_arguments, '@' + exports.full_path()],
    link_depends: exports,
  )
  subdir_done()
endif

# packaging/split-module makes the package's two modules from it.
executable(
  'linked',
  'module.c',
  name_suffix: 'wasm',
  dependencies: built_in,
  link_args: [module_arguments, '@' + raw_layer[0].full_path()],
  link_depends: raw_layer[0],
)
