wire = declare_dependency(
  link_with: static_library(
    'wire',
    'address.c',
    'arena.c',
    'buffer.c',
    'explanation.c',
    'framing.c',
    'memory.c',
    'read_frame.c',
    'read_orders.c',
    'write_frame.c',
    include_directories: root_include,
    dependencies: messages,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: root_include,
  dependencies: messages,
)
