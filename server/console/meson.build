if platform != 'windows'
  microhttpd = dependency('libmicrohttpd', version: '>=0.9.74')
endif

page_files = files(
  'page/api.js',
  'page/capacity.js',
  'page/console.css',
  'page/dom.js',
  'page/encounters.js',
  'page/feed.js',
  'page/field.js',
  'page/fight.css',
  'page/fight.js',
  'page/fight_stream.js',
  'page/format.js',
  'page/frame_cache.js',
  'page/heatmap.js',
  'page/history.js',
  'page/icon.svg',
  'page/index.html',
  'page/live.js',
  'page/main.js',
  'page/meters.js',
  'page/moments.js',
  'page/pacing.js',
  'page/panels.js',
  'page/parts.js',
  'page/party.js',
  'page/playback.css',
  'page/playback.js',
  'page/player.css',
  'page/players.js',
  'page/recordings.js',
  'page/sequel.js',
  'page/surveys.js',
  'page/timeline.js',
  'page/transport.js',
  'page/turns.js',
)
subdir('page/playground')

# The JavaScript package as a browser loads it, with the module that scripts/build-playground makes.
sdk_files = []
if get_option('playground') != ''
  foreach name : ['api.js', 'description.js', 'ringmaster.wasm']
    sdk_files += files(get_option('playground') / name)
  endforeach
  foreach name : [
    'browser',
    'calls',
    'client',
    'connect',
    'encounter',
    'engine',
    'errors',
    'instance',
    'memory',
    'network',
    'values',
    'websocket',
  ]
    sdk_files += files('../../client-sdk/javascript/src' / name + '.js')
  endforeach
endif

page = custom_target(
  output: 'page.inc',
  command: [find_program('../../scripts/embed-page'), '/', page_files, '/playground/', playground_files, '/sdk/', sdk_files],
  capture: true,
)

console_sources = files(
  'capacity_json.c',
  'console.c',
  'encounter_json.c',
  'encounters.c',
  'folder.c',
  'game_data.c',
  'gate.c',
  'guests.c',
  'http.c',
  'inquiries.c',
  'json.c',
  'kept_replays.c',
  'matrix.c',
  'metrics.c',
  'name_search.c',
  'page.c',
  'playback.c',
  'player_search.c',
  'players.c',
  'routes.c',
  'survey.c',
  'tasks.c',
  'trace.c',
  'turn_json.c',
  'unauthenticated.c',
  'watchers.c',
  platform / 'system.c',
)
console_needs = [
  auth,
  replay,
  service,
  store,
  dependency('jansson'),
  microhttpd,
  dependency('libutf8proc'),
  dependency('libuv'),
]
console = declare_dependency(
  link_with: static_library('console', console_sources, page, dependencies: console_needs),
  dependencies: console_needs,
)
