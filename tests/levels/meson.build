picture = static_library('picture', 'picture.c', dependencies: [suite, formats])

foreach topic : ['encodings', 'keys', 'ldtk', 'ldtk_samples', 'shapes']
  program = executable('levels-' + topic, topic + '.c', link_with: picture, dependencies: [suite, auth])
  test('levels-' + topic, program, timeout: 300)
endforeach

program = executable(
  'levels-allocations',
  'allocations.c',
  '../faults_memory/shortage.c',
  link_with: picture,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free',
  dependencies: [suite, formats],
)
test('levels-allocations', program, timeout: 300)

python = find_program('/usr/bin/python3', 'python3')
test(
  'levels-commands',
  python,
  args: ['-B', files('test_commands.py'), ringmasterd, ringmaster],
  timeout: 300,
)
test('levels-tiled', python, args: ['-B', files('test_tiled.py'), ringmaster], suite: 'heavy', timeout: 600)
