foreach topic : ['footing', 'hidden_spawns', 'hunter', 'published_hunts', 'search', 'sight', 'spawns']
  program = executable('nav-' + topic, topic + '.c', 'boards.c', 'chase.c', dependencies: [suite, formats])
  test('nav-' + topic, program, timeout: 600)
endforeach

foreach topic : ['command', 'published_paths']
  program = executable(
    'nav-' + topic,
    topic + '.c',
    '../cli/tool.c',
    c_args: '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
    dependencies: [harness, formats, dependency('jansson')],
  )
  test('nav-' + topic, program, depends: ringmaster, timeout: 600)
endforeach

benchmark('pursuit', executable('pursuit-bench', 'pursuit_bench.c', 'boards.c', 'chase.c', dependencies: engine), timeout: 600)

foreach topic : ['water', 'widths']
  program = executable('nav-' + topic, topic + '.c', 'field.c', dependencies: [suite, engine, formats])
  test('nav-' + topic, program, timeout: 600)
endforeach

benchmark('spawns', executable('spawns-bench', 'spawns_bench.c', dependencies: engine), timeout: 600)
