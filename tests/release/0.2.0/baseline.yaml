# A Ringmaster baseline. Name this file in a rulebook, under difficulty.baseline.
intercept: -2.588482
strength_slope: 1.362356
party_slope: -1.362356
count_slope: 0.8826101
variety_slope: -0.1341348
players_slope: -1.165735
limit_slope: 0.6668709
health_slope: 0
sharpness: 1.865328
luck: 0.35
wipe:
  even_at: 0.2590931
  spread: 0.4421712
  health_slope: 0
  players_slope: -0.03882637
strengths:
  "bat": 0.2483391
  "bowman": 0.9482319
  "ghoul": 1.573552
  "lich": 3.174495
  "rat": 0.3091802
  "warden": 2.749622
stats:
  "bat": 1
  "bowman": 2.5
  "ghoul": 6.6
  "lich": 10
  "rat": 1
  "warden": 6
stages:
  "default": {offset: 0, policy: lively}
  "narrows": {offset: -0.2251458, policy: lively}
