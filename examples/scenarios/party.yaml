# An uneven party meets a group that is generated for its weakest, under the starter rulebook.
label: gatehouse
generate: {target: hard, for_weakest: true, max_wipe_chance: 0.1}
mortal: true
players:
  - {name: alice, moves: hunt, x: -1, party: 4, health: 40, damage: 2, context: {class: knight}}
  - {name: bob, moves: hunt, x: 1, start_health: 0.6, context: {class: mage, floor: 3}}
