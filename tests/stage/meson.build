scene = static_library('stage-scene', 'scene.c', dependencies: [suite.partial_dependency(compile_args: true, includes: true), engine, formats])

foreach topic : ['engagement', 'hand_over', 'slots', 'steering', 'surveys', 'targets', 'tickets', 'turns']
  program = executable(topic, topic + '.c', link_with: scene, dependencies: [suite, engine, formats])
  test('stage-' + topic, program, timeout: 300)
endforeach

foreach topic : ['memory', 'steering_resume']
  program = executable(topic, topic + '.c', dependencies: [suite, engine, formats])
  test('stage-' + topic, program, timeout: 300)
endforeach

test(
  'stage-storm',
  executable('storm', 'storm.c', 'audit.c', 'game.c', 'game_resume.c', 'trouble.c', dependencies: [suite, engine, formats]),
  timeout: 300,
)

puppets = declare_dependency(
  link_with: static_library('puppets', 'puppets.c', 'puppet_link.c', 'puppet_resume.c', 'rooms.c', include_directories: '..', dependencies: [service, formats]),
  include_directories: '..',
  dependencies: [service, formats],
)

test(
  'stage-golden',
  executable('scripted_fights', 'scripted_fights.c', dependencies: puppets),
  args: files('golden_orders.txt'),
  timeout: 300,
)
