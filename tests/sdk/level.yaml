# A short calm and rest, and no turn-taking.
stages:
  default:
    {dda: false, turn_s: 0, unused_s: 0, calm_s: 2, director: false}
  directed:
    dda: false
    calm_s: 2
    director: {rest_s: 10, fade_s: 8, sustain_s: 2, wave_gap_s: 3, nearest_m: 3, furthest_m: 12}
  haunted:
    director: {allow: [undead], min_level: 3, max_level: 3, template: haunting, wave_target: hard}

maps:
  hall: {file: ../maps/hall.map, cell_m: 1}

enemies:
  grunt: {tags: [goblin]}
  archer: {class: ranged, tags: [goblin]}
  guard: {aggro_radius_m: 3, tags: [goblin]}
  ghoul: {tags: [undead], per_level: {health: 1.1}}
  urn: {tags: [undead], class: ranged, movement: static, per_level: {health: 1.1}}

difficulty:
  templates:
    haunting: [{of: undead, least: 2}]
