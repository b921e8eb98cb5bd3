# The fleet of the Clonalg-rpg paper, which gives its shape but no numbers. docs/squads.md explains it.
policy: lively  # For real-time encounters. Squads play by their own rules.

squads:
  methods:
    close_1: {reach: close}
    close_2: {reach: close, shared: true}
    close_3: {reach: close, drain: 0.3}
    long_1: {reach: long}
    long_2: {reach: long, shared: true}
    long_3: {reach: long, drain: 0.3}
    repair_self: {reach: self}
    repair_one: {reach: allies}
    repair_all: {reach: allies, shared: true}

  factions:
    yellow: {durability: 0.1}
    blue: {defence: 0.1}
    red: {recovery: 0.1}

  units:
    # The first class is the fastest.
    support:
      {cost: 100, durability: 100, energy: 100, attack: 40, defence: 12, recovery: 24, speed: 50,
       methods: [close_1, repair_self, repair_one, repair_all]}
    scout:
      {cost: 100, durability: 100, energy: 100, attack: 40, defence: 12, recovery: 16, speed: 60,
       methods: [close_1, long_1, repair_self]}

    # The second is about 25% above it.
    cruiser:
      {cost: 160, durability: 125, energy: 125, attack: 50, defence: 15, recovery: 20, speed: 40,
       methods: [close_1, close_2, long_1, repair_self]}
    frigate:
      {cost: 180, durability: 125, energy: 125, attack: 50, defence: 18, recovery: 20, speed: 35,
       methods: [close_1, close_3, long_1, long_2, repair_self]}

    # The third is about 50% above it, and takes two places.
    destroyer:
      {cost: 260, durability: 165, energy: 150, attack: 60, defence: 18, recovery: 24, speed: 30,
       heavy: true, methods: [close_2, close_3, long_1, long_3, repair_self, repair_one]}
    dreadnought:
      {cost: 300, durability: 165, energy: 150, attack: 60, defence: 21, recovery: 24, speed: 20,
       heavy: true,
       methods: [close_1, close_2, close_3, long_1, long_2, long_3, repair_self, repair_one, repair_all]}

  # Places 2, 4 and 6 are the front row, with 1, 3 and 5 behind them.
  teams:
    5v5:
      - {place: 1, unit: support}
      - {place: 2, unit: cruiser}
      - {place: 3, unit: scout}
      - {place: 4, unit: frigate}
      - {place: 6, unit: destroyer}
    4v4:
      - {place: 2, unit: destroyer}
      - {place: 3, unit: support}
      - {place: 4, unit: frigate}
      - {place: 6, unit: destroyer}

difficulty:
  # A party is given as its team's cost. An even battle costs most of its durability.
  even_strength: 0.5
