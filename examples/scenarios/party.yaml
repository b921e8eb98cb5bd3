# An uneven party meets a group that is generated for its weakest, under the starter rulebook. That
# has no calibrated baseline, so the first few fights cost more than their estimates.
label: gatehouse
generate: {target: normal, for_weakest: true, max_wipe_chance: 0.1}
mortal: true
players:
  - {name: alice, moves: hunt, x: -1, skill: 0.6, party: 4, health: 40, damage: 2,
     context: {class: knight}}
  - {name: bob, moves: hunt, x: 1, skill: 0.6, start_health: 0.6, context: {class: mage, floor: 3}}
