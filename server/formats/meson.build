yaml = dependency('yaml-0.1')
jansson = dependency('jansson')

formats_sources = files(
  'baseline_file.c',
  'baseline_writer.c',
  'csv_header.c',
  'csv_numbers.c',
  'csv_reader.c',
  'date.c',
  'fight_details.c',
  'fight_header.c',
  'fight_ids.c',
  'fight_log.c',
  'flags.c',
  'json_document.c',
  'map_file.c',
  'number.c',
  'problem.c',
  'query_file.c',
  'rulebook_difficulty.c',
  'rulebook_director.c',
  'rulebook_enemies.c',
  'rulebook_enemies_attacks.c',
  'rulebook_enemies_entry.c',
  'rulebook_file.c',
  'rulebook_maps.c',
  'rulebook_section.c',
  'rulebook_squads.c',
  'rulebook_stages.c',
  'rulebook_templates.c',
  'sources.c',
  'spelling.c',
  'text.c',
  'warnings.c',
  'words.c',
  'yaml_file.c',
  'yaml_graft.c',
  'yaml_merges.c',
  'yaml_shape.c',
  'yaml_table.c',
)
formats_sources += {
  'posix': files('posix/draft.c', 'posix/files.c', 'posix/utf16.c'),
  'windows': files('windows/draft.c', 'windows/files.c', 'windows/utf16.c'),
  'web': files('posix/files.c', 'web/utf16.c'),
}[platform]

subdir('levels')
subdir('sheets')

formats = declare_dependency(
  link_with: static_library(
    'formats',
    formats_sources,
    embed.process(meson.project_source_root() / 'examples/starter.yaml'),
    # Only the schema shows the keys' help, and a browser should not have to download it.
    c_args: platform == 'web' ? ['-DWITHOUT_HELP'] : [],
    dependencies: [engine, yaml, jansson, csv, xxhash, level_libraries],
  ),
  dependencies: [engine, yaml, jansson, csv, level_libraries],
)
