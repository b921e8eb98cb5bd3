proto_names = [
  'ringmaster',
  'admin',
  'difficulty',
  'encounter',
  'error',
  'frame',
  'map',
  'orders',
  'recording',
  'squad',
]
proto_files = []
generated_names = ['field_numbers.h']
foreach name : proto_names
  proto_files += files('ringmaster/v1' / name + '.proto')
  generated_names += [name + '.pb-c.h', name + '.pb-c.c']
endforeach

generated = custom_target(
  'messages',
  input: proto_files,
  output: generated_names,
  command: [find_program('generate-c'), find_program('protoc-c'), '@OUTDIR@', '@INPUT@'],
)

# Linked statically and hidden, so that it cannot clash with a game's own copy.
protobuf_c_source = get_option('protobuf_c_source')
if protobuf_c_source == ''
  protobuf_c = dependency('libprotobuf-c', static: true)
else
  protobuf_c = declare_dependency(
    link_with: static_library(
      'protobuf-c',
      protobuf_c_source / 'protobuf-c/protobuf-c.c',
      c_args: '-w',
      gnu_symbol_visibility: 'hidden',
    ),
    compile_args: ['-isystem', protobuf_c_source],
  )
endif

messages = declare_dependency(
  link_with: static_library(
    'messages',
    generated,
    dependencies: protobuf_c,
    gnu_symbol_visibility: 'hidden',
  ),
  sources: generated[1],
  include_directories: include_directories('.'),
  dependencies: protobuf_c,
)
