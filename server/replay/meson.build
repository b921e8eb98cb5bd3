replay_sources = files(
  'delta.c',
  'difference.c',
  'frame_store.c',
  'reader.c',
  'recorded.c',
  'replay.c',
  'timeline.c',
)
replay = declare_dependency(
  link_with: static_library('replay', replay_sources, dependencies: [service, formats]),
  dependencies: [service, formats],
)
