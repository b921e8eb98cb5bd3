engine_sources += files(
  'behaviour.c',
  'blows.c',
  'brain.c',
  'escape.c',
  'scouting.c',
  'states.c',
  'trail.c',
  'turn.c',
)
