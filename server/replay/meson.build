replay = declare_dependency(
  link_with: static_library('replay', 'difference.c', 'reader.c', 'recorded.c', 'replay.c', dependencies: [service, formats]),
  dependencies: [service, formats],
)
