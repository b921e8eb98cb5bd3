foreach topic : ['arena', 'bestiary', 'check', 'dungeon', 'import', 'json', 'picture', 'real_log', 'steady']
  program = executable(
    'cli-' + topic,
    topic + '.c',
    'tool.c',
    c_args: '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
    dependencies: [harness, sdk, dependency('jansson'), libm],
  )
  test('cli-' + topic, program, depends: [ringmaster, ringmasterd], timeout: 600)
endforeach
