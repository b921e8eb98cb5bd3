hall = static_library('hall', 'hall.c', dependencies: game_needs)

foreach topic : ['brains', 'doors', 'landmarks', 'memory', 'mistakes', 'spawns', 'turns', 'walking']
  program = executable(topic, topic + '.c', link_with: hall, dependencies: [sdk_game, libm])
  test('maps-' + topic, program, depends: ringmasterd, timeout: 300)
endforeach
