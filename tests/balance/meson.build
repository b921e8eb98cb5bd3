play_log = executable(
  'play_log',
  'play_log.c',
  objects: ringmaster.extract_objects(sparring_sources),
  c_args: test_arguments,
  dependencies: cli_dependencies,
)

balance_support = declare_dependency(
  link_with: static_library('balance_support', 'made_up.c', 'report.c', dependencies: campaign),
  compile_args: '-DPLAY_LOG="@0@"'.format(play_log.full_path()),
  dependencies: campaign,
)
foreach topic : ['comparing', 'estimates', 'sources']
  test(
    'balance-' + topic,
    executable('balance-' + topic, topic + '.c', dependencies: [balance_support, sqlite]),
    depends: [play_log, ringmaster, ringmasterd],
    timeout: 300,
  )
endforeach
if libpq.found()
  test(
    'balance-postgresql',
    executable('balance-postgresql', 'on_postgresql.c', dependencies: [balance_support, postgres]),
    depends: [ringmaster, ringmasterd],
    suite: 'heavy',
    timeout: 300,
  )
endif
