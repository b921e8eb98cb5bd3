# The arena's relay delays replies in game time, so a fight plays the same on any machine.
relay_needs = [formats, wire, dependency('jansson')]
field = static_library(
  'field',
  'field.c',
  '../../cli/arena/relay.c',
  '../../cli/command.c',
  dependencies: [game_needs, relay_needs],
)

foreach topic : ['choice', 'distance', 'fairness', 'packs', 'rhythm', 'support']
  program = executable(
    'enemies-' + topic,
    topic + '.c',
    link_with: field,
    dependencies: [harness, sdk, relay_needs, libm],
  )
  test('enemies-' + topic, program, depends: ringmasterd, timeout: 300)
endforeach
