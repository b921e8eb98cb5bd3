on_either = ['batches', 'details', 'estimates', 'long_history', 'queries', 'records', 'refit', 'worker']

foreach topic : on_either + ['growth', 'opening', 'reader']
  program = executable(
    topic,
    topic + '.c',
    'fixture.c',
    'on_sqlite.c',
    dependencies: [suite, any_store, worker, sqlite],
  )
  test('store-' + topic, program, timeout: 300)
endforeach

program = executable('absent', 'absent.c', without_postgresql, dependencies: [suite, store])
test('store-absent', program)

if not libpq.found()
  subdir_done()
endif

postgres_programs = run_command(find_program('pg_config'), '--bindir', check: true).stdout().strip()

# postgres.h, for any test that needs a server. Such a test belongs to the suite 'heavy'.
postgres = declare_dependency(
  link_with: static_library(
    'postgres',
    'postgres.c',
    'relay.c',
    c_args: [
      '-DPOSTGRES_PROGRAMS="@0@"'.format(postgres_programs),
      '-DPOSTGRES_CLUSTER="@0@/cluster-@1@.tar"'.format(meson.current_build_dir(), libpq.version()),
    ],
    dependencies: [harness_needs, libpq, threads],
  ),
  dependencies: harness,
)

foreach topic : on_either + ['connecting', 'copying', 'pooling', 'round_trips', 'sharing']
  program = executable(
    'postgresql-' + topic,
    topic + '.c',
    'fixture.c',
    'on_postgresql.c',
    dependencies: [postgres, any_store, worker, sqlite],
    c_args: '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
  )
  test('postgresql-' + topic, program, depends: [ringmaster, ringmasterd], suite: 'heavy', timeout: 600)
endforeach

program = executable(
  'results_bench',
  'results_bench.c',
  dependencies: [postgres, engine],
  c_args: '-DRINGMASTER="@0@"'.format(ringmaster.full_path()),
)
benchmark('results', program, depends: [ringmaster, ringmasterd], timeout: 900)
