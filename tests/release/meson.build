test(
  'release-fixtures',
  executable('fixtures', 'fixtures.c', dependencies: [campaign, embedded]),
  depends: [ringmaster, ringmasterd],
  timeout: 300,
)
# `make-fixtures` runs it.
executable('saving_game', 'saving_game.c', dependencies: embedded)
# `compatibility` runs it, since it needs a released daemon.
executable('older_daemon', 'older_daemon.c', dependencies: sdk_game)

if protoc.found()
  test(
    'release-surface',
    protobuf_python,
    args: ['-B', files('surface.py'), ringmasterd, ringmaster, protoc.full_path(), sdk_library, engine_library],
    env: {'PYTHONPATH': meson.project_source_root() / 'client-sdk/api'},
    timeout: 300,
  )
endif
if libpq.found()
  test(
    'release-postgresql',
    executable('on_postgresql', 'on_postgresql.c', dependencies: [campaign, postgres]),
    depends: [ringmaster, ringmasterd],
    suite: 'heavy',
    timeout: 300,
  )
endif
