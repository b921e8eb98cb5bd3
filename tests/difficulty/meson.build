campaign_needs = [sdk_game, formats, dependency('jansson'), libm]
campaign_arguments = ['-DRINGMASTER="@0@"'.format(ringmaster.full_path())]
campaign = declare_dependency(
  link_with: static_library(
    'campaign',
    '../cli/tool.c',
    'bestiary.c',
    'campaign.c',
    'logs.c',
    c_args: campaign_arguments,
    dependencies: [game_needs, formats, dependency('jansson')],
  ),
  compile_args: campaign_arguments,
  dependencies: campaign_needs,
)

topics = [
  'baselines',
  'capacities',
  'context',
  'dungeon',
  'evaluate',
  'generate',
  'interrupted',
  'large_logs',
  'learning',
  'levels',
  'monsters',
  'profile',
  'search',
  'settings',
  'themes',
]
foreach topic : topics
  program = executable('difficulty-' + topic, topic + '.c', dependencies: campaign)
  test('difficulty-' + topic, program, depends: [ringmaster, ringmasterd], timeout: 600)
endforeach

foreach topic : ['calibrated', 'skill_gap']
  program = executable('difficulty-' + topic, topic + '.c', dependencies: campaign)
  test('difficulty-' + topic, program, depends: [ringmaster, ringmasterd], suite: 'heavy', timeout: 1800)
endforeach

benchmark(
  'generate',
  executable('generate_bench', 'generate_bench.c', dependencies: campaign),
  timeout: 600,
)
