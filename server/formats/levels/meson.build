level_libraries = [b64, dependency('expat'), dependency('zlib'), dependency('libzstd')]

formats_sources += files(
  'canvas.c',
  'choices.c',
  'document.c',
  'json_tree.c',
  'ldtk.c',
  'level.c',
  'level_landmarks.c',
  'level_map.c',
  'marking.c',
  'selection.c',
  'tile_data.c',
  'tile_filter.c',
  'tiled.c',
  'tiled_objects.c',
  'tiled_tilesets.c',
  'xml_tree.c',
)
