visitor = declare_dependency(
  link_with: static_library(
    'visitor',
    '../access/gate.c',
    'visitor.c',
    c_args: campaign_arguments,
    dependencies: [game_needs, wire, dependency('jansson')],
  ),
  dependencies: [campaign, sqlite],
)

foreach topic : ['access', 'enemies', 'fights', 'health', 'players', 'recordings', 'slow_start']
  program = executable('console-' + topic, topic + '.c', dependencies: visitor)
  test('console-' + topic, program, depends: [ringmaster, ringmasterd], timeout: 600)
endforeach

if libpq.found()
  program = executable('console-on_postgresql', 'on_postgresql.c', dependencies: [visitor, postgres])
  test('postgresql-console', program, depends: ringmasterd, suite: 'heavy', timeout: 600)
endif

# The system's Python is the one that sees a packaged selenium.
foreach topic : [
  'fight_view',
  'lists',
  'live',
  'playback',
  'recordings',
  'tour',
]
  test(
    'browser-' + topic,
    find_program('/usr/bin/python3', 'python3'),
    args: ['-B', files('test_@0@.py'.format(topic)), ringmasterd, ringmaster],
    suite: 'heavy',
    timeout: 900,
  )
endforeach
