brawl = declare_dependency(
  link_with: static_library(
    'brawl',
    'brawl.c',
    c_args: campaign_arguments,
    dependencies: [game_needs, engine],
  ),
  dependencies: [campaign, xxhash],
)

foreach topic : ['backup', 'logs', 'reload', 'replay', 'upkeep']
  program = executable('admin-' + topic, topic + '.c', dependencies: [brawl, replay])
  test('admin-' + topic, program, depends: [ringmaster, ringmasterd], timeout: 600)
endforeach

foreach topic : ['backup_apart', 'queries']
  program = executable('admin-' + topic, topic + '.c', dependencies: brawl)
  test('admin-' + topic, program, depends: [ringmaster, ringmasterd], suite: 'heavy', timeout: 600)
endforeach
