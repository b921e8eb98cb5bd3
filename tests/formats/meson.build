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
