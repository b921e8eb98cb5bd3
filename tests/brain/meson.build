level = static_library('brain-level', 'level.c', dependencies: [suite.partial_dependency(compile_args: true, includes: true), engine, formats])

foreach topic : ['cover', 'honesty', 'movers', 'patrol', 'targets', 'transitions', 'turns', 'walls']
  program = executable(topic, topic + '.c', link_with: level, dependencies: [suite, engine, formats])
  test('brain-' + topic, program, timeout: 300)
endforeach

benchmark('crowd', executable('crowd_bench', 'crowd_bench.c', dependencies: puppets), timeout: 600)
