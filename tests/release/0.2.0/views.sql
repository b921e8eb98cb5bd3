SELECT player, party, enemies, round(baseline, 9), round(estimate, 9), fights
FROM player_matrix ORDER BY 1, 2, 3;
SELECT player, fight, recorded_at, result_id, outcome, party, enemies, round(difficulty, 9),
       round(baseline, 9), round(predicted, 9), round(grid_capacity, 9), round(attack_capacity, 9), duration_ms
FROM fight_history ORDER BY 1, 2;
SELECT player, fights, pinned, round(mean_difficulty, 9), round(mean_baseline, 9), round(mean_error, 9),
       last_fight_at, round(skill, 9)
FROM player_summary ORDER BY 1;
SELECT enemy, round(strength, 9), fights, players, round(mean_difficulty, 9), round(mean_baseline, 9)
FROM enemy_summary ORDER BY 1;
SELECT player, fight, played_at, rulebook, stage, map, label, party_size, round(strength, 9),
       round(start_health, 9), round(damage, 9), round(tempo, 9)
FROM fight_details ORDER BY 1, 2;
SELECT player, fight, name, number, word FROM fight_context ORDER BY 1, 2, 3;
SELECT player, fight, enemy, attack, round(damage, 9), fatal FROM fight_damage ORDER BY 1, 2, 3, 4;
SELECT enemies, enemy, count, round(share, 9) FROM group_enemies ORDER BY 1, 2;
