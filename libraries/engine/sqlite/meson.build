folder = library_sources / 'sqlite3'
features = [
  '-DSQLITE_DEFAULT_MEMSTATUS=0',
  '-DSQLITE_OMIT_DEPRECATED',
  '-DSQLITE_OMIT_JSON',
  '-DSQLITE_OMIT_LOAD_EXTENSION',
  '-DSQLITE_OMIT_SHARED_CACHE',
]
if platform == 'posix'
  features += ['-D_GNU_SOURCE', '-DHAVE_USLEEP', '-DHAVE_FDATASYNC']
endif
if platform == 'web'
  # Every page downloads it, so it has only what a store in memory uses.
  omissions = []
  foreach part : [
    'ANALYZE', 'AUTHORIZATION', 'AUTOMATIC_INDEX', 'AUTOVACUUM', 'BETWEEN_OPTIMIZATION', 'BLOB_LITERAL',
    'CASE_SENSITIVE_LIKE_PRAGMA', 'COMPILEOPTION_DIAGS', 'DATETIME_FUNCS', 'DECLTYPE', 'EXPLAIN', 'GENERATED_COLUMNS',
    'HEX_INTEGER', 'INCRBLOB', 'INTROSPECTION_PRAGMAS', 'LIKE_OPTIMIZATION', 'LOOKASIDE', 'OR_OPTIMIZATION',
    'PROGRESS_CALLBACK', 'QUICKBALANCE', 'REINDEX', 'SCHEMA_PRAGMAS', 'TCL_VARIABLE', 'TEMPDB', 'TRACE',
    'TRUNCATE_OPTIMIZATION', 'UTF16', 'WAL', 'WINDOWFUNC', 'XFER_OPT',
  ]
    omissions += '-DSQLITE_OMIT_' + part
  endforeach
  # Some of those change the grammar, so its parser is generated afresh.
  amalgamation = custom_target(
    output: 'sqlite3.c',
    command: [
      'sh', '-c', 'mkdir -p "$0" && make -s -B -C "$0" "$@" sqlite3.c && cp "$0/sqlite3.c" "$0/.."', '@PRIVATE_DIR@',
      ['-f', folder / 'Makefile.linux-gcc', 'TOP=' + folder, 'OPTS=' + ' '.join(omissions)],
    ],
  )
  sources = [amalgamation, 'web/maths.c']
  features += ['-isystem', folder, '-DSQLITE_EXTRA_INIT=add_maths_to_every_connection']
  features += [omissions, '-Oz', '-fno-inline-functions', '-DSQLITE_BYTEORDER=1234', '-DSQLITE_TEMP_STORE=3']
  features += ['-DLONGDOUBLE_TYPE=double', '-DSQLITE_OS_OTHER', '-DSQLITE_THREADSAFE=0', '-DSQLITE_UNTESTABLE']
else
  sources = folder / 'sqlite3.c'
  features += '-DSQLITE_ENABLE_MATH_FUNCTIONS'
endif
built = static_library('sqlite3', sources, c_args: ['-w', '-Os', features], kwargs: foreign)
meson.override_dependency(
  'sqlite3',
  declare_dependency(
    link_with: built,
    compile_args: ['-isystem', folder],
    dependencies: [libm, threads],
    version: import('fs').read(folder / 'VERSION').strip(),
  ),
)
