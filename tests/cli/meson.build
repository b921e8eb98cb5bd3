foreach topic : ['arena', 'bestiary', 'check', 'dungeon', 'import', 'json', 'outcomes', 'picture', 'policies', 'real_log', 'scenarios']
  program = executable(
    'cli-' + topic,
    topic + '.c',
    'tool.c',
    c_args: '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
    dependencies: [harness, sdk, dependency('jansson'), libm],
  )
  suites = topic == 'policies' ? ['heavy'] : []
  test('cli-' + topic, program, depends: [ringmaster, ringmasterd], suite: suites, timeout: 600)
endforeach

foreach topic : ['looks', 'solid']
  program = executable(
    'cli-' + topic,
    topic + '.c',
    'stand_in.c',
    '../../cli/arena/crowd.c',
    '../../cli/arena/looks.c',
    '../../cli/arena/solid.c',
    include_directories: '../..',
    dependencies: [suite, formats, sdk.partial_dependency(includes: true)],
  )
  test('cli-' + topic, program, timeout: 300)
endforeach
