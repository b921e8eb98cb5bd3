# What it takes to play a fight. A test program uses these too.
sparring_sources = files(
  'arena/cast.c',
  'arena/crowd.c',
  'arena/enemies.c',
  'arena/film.c',
  'arena/keyframes.c',
  'arena/link.c',
  'arena/looks.c',
  'arena/match.c',
  'arena/meter.c',
  'arena/players.c',
  'arena/relay.c',
  'arena/scenario.c',
  'arena/scenario_enemies.c',
  'arena/scenario_level.c',
  'arena/scenario_map.c',
  'arena/scenario_players.c',
  'arena/scores.c',
  'arena/solid.c',
  'arena/svg.c',
  'arena/turns.c',
  'arena/view.c',
  'arena/wish.c',
  'arena/world.c',
  'command.c',
  'difficulty/progress.c',
  'difficulty/sparring.c',
  platform / 'system.c',
)
cli_sources = sparring_sources + files(
  'admin/backup.c',
  'admin/call.c',
  'admin/commands.c',
  'arena/command.c',
  'arena/curve.c',
  'arena/json_output.c',
  'arena/level.c',
  'arena/outcomes.c',
  'arena/own_daemon.c',
  'arena/pacing.c',
  'arena/pacing_output.c',
  'arena/population.c',
  'arena/roaming.c',
  'arena/rooms.c',
  'balance/change.c',
  'balance/command.c',
  'balance/comparison.c',
  'balance/comparison_output.c',
  'balance/evidence.c',
  'balance/evidence_settle.c',
  'balance/matrix.c',
  'balance/output.c',
  'balance/regression.c',
  'balance/regression_errors.c',
  'balance/regression_sums.c',
  'balance/review.c',
  'balance/review_output.c',
  'balance/typical.c',
  'balance/verdicts.c',
  'battle/command.c',
  'battle/series.c',
  'battle/tables.c',
  'battle/terminal.c',
  'check.c',
  'check_maps.c',
  'difficulty/ask.c',
  'difficulty/calibrate.c',
  'difficulty/estimate_output.c',
  'difficulty/evaluate.c',
  'difficulty/fit.c',
  'difficulty/fitting.c',
  'difficulty/generate.c',
  'difficulty/import.c',
  'difficulty/log_stages.c',
  'difficulty/party_flags.c',
  'difficulty/predict.c',
  'difficulty/profile.c',
  'difficulty/similar_players.c',
  'main.c',
  'migrate_store.c',
  'output_file.c',
  'path.c',
  'project/init.c',
  'project/new_files.c',
  'project/schema.c',
  'replay.c',
  'token.c',
)
if platform == 'windows'
  cli_sources += files('windows/bench.c')
else
  cli_sources += files(
    'bench/callgrind.c',
    'bench/command.c',
    'bench/echo.c',
    'bench/fight.c',
    'bench/figures.c',
    'bench/folder.c',
    'bench/game.c',
    'bench/hall.c',
    'bench/lane.c',
    'bench/load.c',
    'bench/recording.c',
    'bench/runs.c',
    'bench/subject.c',
    'bench/traffic.c',
  )
  cli_sources += embed.process('bench/hall.yaml')
endif
cli_sources += embed.process(meson.project_source_root() / 'examples/fleet.yaml')
foreach name : ['enemies.csv', 'fight.yaml', 'rules.yaml', 'tiles.xpm', 'yard.tmx']
  cli_sources += embed.process(meson.project_source_root() / 'examples/project' / name)
endforeach
cli_dependencies = [any_store, auth, sdk, embedded, formats, replay, wire, threads, dependency('jansson'), dependency('libuv')]
cli_dependencies += [dependency('libutf8proc'), xxhash]

# The command finds its libraries by a relative path, so that an installation can be moved.
bin_parts = (get_option('prefix') / get_option('bindir')).split('/')
lib_parts = (get_option('prefix') / get_option('libdir')).split('/')
steps_up = []
steps_down = []
foreach depth : range(bin_parts.length() + lib_parts.length())
  bin_part = bin_parts.get(depth, '')
  lib_part = lib_parts.get(depth, '')
  if bin_part != lib_part or steps_up + steps_down != []
    steps_up += bin_part == '' ? [] : ['..']
    steps_down += lib_part == '' ? [] : [lib_part]
  endif
endforeach
libdir_from_bindir = '/'.join(steps_up + steps_down)
