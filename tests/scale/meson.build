horde = declare_dependency(
  link_with: static_library(
    'horde',
    'bare_link.c',
    'horde.c',
    'open_level.c',
    'worst_crowds.c',
    'worst_lists.c',
    'worst_maps.c',
    'worst_packs.c',
    'worst_rules.c',
    'worst_vast.c',
    include_directories: '..',
    dependencies: [service, formats],
  ),
  include_directories: '..',
  dependencies: [service, formats],
)

foreach topic : ['groups', 'keeping', 'seating', 'shut_in', 'work']
  program = executable(topic, topic + '.c', 'served.c', dependencies: [harness, horde, sqlite])
  suites = topic in ['keeping', 'work'] ? ['long'] : []
  test('scale-' + topic, program, depends: ringmasterd, suite: suites, timeout: 300)
endforeach

test('scale-idle', executable('idle', 'idle.c', dependencies: [suite, horde]), timeout: 300)

benchmark('idle', executable('idle_bench', 'idle_bench.c', dependencies: horde), timeout: 600)
benchmark('worst', executable('worst_bench', 'worst_bench.c', dependencies: horde), timeout: 600)
