foreach topic : ['merges', 'reading']
  program = executable('sheets-' + topic, topic + '.c', dependencies: [suite, formats])
  test('sheets-' + topic, program, timeout: 300)
endforeach

program = executable(
  'sheets-refusals',
  'refusals.c',
  '../faults_memory/shortage.c',
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free',
  dependencies: [suite, formats],
)
test('sheets-refusals', program, timeout: 300)

program = executable(
  'sheets-commands',
  'commands.c',
  '../cli/tool.c',
  '../daemon/process.c',
  c_args: [
    '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
    '-DRINGMASTERD="@0@"'.format(ringmasterd.full_path()),
  ],
  dependencies: [suite, wire, jansson, libm],
)
test('sheets-commands', program, depends: [ringmaster, ringmasterd], timeout: 300)
