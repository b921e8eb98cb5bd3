# Two players go through five rooms, under the starter rulebook. Each room's group is generated for
# the health that they have left.
generate: {max_wipe_chance: 0.2}
rooms:
  - {label: gate, target: 0.1}
  - {label: kennels, enemies: "goblin:4"}
  - {label: hall, target: easy}
  - {label: shrine, target: 0.1, heal: 0.5}
  - {label: throne, target: normal}
players:
  - {name: alice, moves: hunt, x: -1, skill: 0.6, damage: 2, blow_s: 0.6}
  - {name: bob, moves: hunt, x: 1, skill: 0.4, damage: 2, blow_s: 0.6}
