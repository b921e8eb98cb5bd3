# A rulebook whose enemies and attacks are in spreadsheets: see docs/sheets.md.
# The numbers suit a player with 20 health.

policy: lively

sheets:
  - {enemies: enemies.csv, ignore: [notes, loot]}  # Those two columns are the designer's own.
  - {attacks: attacks.csv}

# Rows and entries mix freely.
enemies:
  goblin_king: {extends: goblin, grid_weight: 3, health: 12, attacks: [stab, smash]}
