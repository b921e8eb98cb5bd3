program = executable(
  'every_allocation',
  'every_allocation.c',
  'shortage.c',
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free',
  dependencies: [suite, rig],
)
test('every-allocation', program, priority: 10, timeout: 300)
