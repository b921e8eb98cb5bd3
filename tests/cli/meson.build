foreach topic : ['arena', 'bestiary', 'check', 'dungeon', 'import', 'init', 'json', 'landmarks', 'level', 'outcomes', 'pacing_table', 'picture', 'policies', 'real_log', 'rooms', 'scenarios']
  program = executable(
    'cli-' + topic,
    topic + '.c',
    'json_path.c',
    'tool.c',
    c_args: [
      '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
      '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
    ],
    dependencies: [harness, sdk, dependency('jansson'), libm],
  )
  suites = topic in ['pacing_table', 'policies'] ? ['heavy'] : []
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

test(
  'cli-pacing',
  executable(
    'cli-pacing',
    'pacing.c',
    '../../cli/arena/pacing.c',
    include_directories: '../..',
    dependencies: [suite, formats, sdk.partial_dependency(includes: true)],
  ),
)

test(
  'tutorial',
  find_program('/usr/bin/python3', 'python3'),
  args: [files('test_tutorial.py'), ringmaster],
  depends: ringmasterd,
  suite: 'heavy',
  timeout: 600,
)
