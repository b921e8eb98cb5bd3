foreach topic : [
  'baseline',
  'fight_dates',
  'fight_details',
  'fight_ids',
  'fight_log',
  'group',
  'json',
  'map_file',
  'number',
  'rulebook',
  'rulebook_enemies',
  'rulebook_examples',
  'rulebook_maps',
  'rulebook_templates',
  'text',
  'yaml_table',
]
  test(topic, executable('test_' + topic, 'test_' + topic + '.c', dependencies: [suite, formats]), timeout: 300)
endforeach

# The system's Python is the one that sees a packaged jsonschema.
test(
  'schema',
  find_program('/usr/bin/python3', 'python3'),
  args: [
    '-B',
    files('test_schema.py'),
    ringmaster,
    executable('judge_rulebooks', 'judge_rulebooks.c', dependencies: formats),
  ],
  suite: 'heavy',
  timeout: 600,
)
