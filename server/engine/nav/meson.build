engine_sources += files(
  'disc.c',
  'grid.c',
  'ground.c',
  'hunter.c',
  'lattice.c',
  'marks.c',
  'probe.c',
  'route.c',
  'search.c',
  'sight.c',
  'spawns.c',
)
