level = static_library('brain-level', 'level.c', dependencies: [suite.partial_dependency(compile_args: true, includes: true), engine, formats])

foreach topic : ['cover', 'honesty', 'movers', 'patrol', 'targets', 'transitions', 'turns', 'walls']
  program = executable(topic, topic + '.c', link_with: level, dependencies: [suite, engine, formats])
  test('brain-' + topic, program, timeout: 300)
endforeach

benchmark('crowd', executable('crowd_bench', 'crowd_bench.c', dependencies: puppets), timeout: 600)

test(
  'brain-sleep',
  executable('sleep', 'sleep.c', 'world.c', link_args: '-Wl,--wrap=malloc,--wrap=realloc', dependencies: [suite, engine, formats]),
  timeout: 300,
)
test('brain-sleep_twins', executable('sleep_twins', 'sleep_twins.c', 'world.c', dependencies: [suite, engine, formats]), timeout: 300)
