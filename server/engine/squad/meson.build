engine_sources += files(
  'battle.c',
  'bots.c',
  'clonalg.c',
  'lookahead.c',
  'muster.c',
)
