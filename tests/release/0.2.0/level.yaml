# Two players and a dog roam the keep, and the director sends waves to its spawn points.
rules: rules.yaml
map: keep
label: keep
duration_s: 40
level: {target: 0.2}
players:
  - {name: alice, health: 40, blow_s: 0.5, context: {class: knight}, pets: [{health: 15, damage: 0.5}]}
  - {name: Zoë, health: 30, blow_s: 0.5, skill: 0.3}
