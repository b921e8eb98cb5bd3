# A Ringmaster baseline. Name this file in a rulebook, under difficulty.baseline.
intercept: -4.821075
strength_slope: 1.096117
party_slope: -1.096117
count_slope: 0.9171684
variety_slope: 0.05905626
players_slope: -1.014147
limit_slope: 0.7940927
health_slope: 0
sharpness: 2.039949
luck: 0.35
wipe:
  even_at: 0.2756094
  spread: 0.3485884
  health_slope: 0
  players_slope: -0.1827553
strengths:
  "bowman": 0.6802983
  "cultist": 1.162089
  "ghoul": 2.807068
  "priest": 1.275249
  "rat": 0.2922592
  "skeleton": 0.9264677
  "spider": 1.305012
stats:
  "bowman": 2.4
  "cultist": 5
  "ghoul": 17.6
  "priest": 6.533333
  "rat": 1.666667
  "skeleton": 4
  "spider": 8.166667
stages:
  "default": {offset: 0, policy: lively}
