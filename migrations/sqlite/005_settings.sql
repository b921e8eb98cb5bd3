-- The model knows the shape of its curve, the default stage's limits and who deals damage.

ALTER TABLE model ADD COLUMN sharpness REAL NOT NULL DEFAULT 1.0;
ALTER TABLE model ADD COLUMN luck REAL NOT NULL DEFAULT 1.0;
ALTER TABLE model ADD COLUMN variety_slope REAL NOT NULL DEFAULT 0.0;
ALTER TABLE model ADD COLUMN players_slope REAL NOT NULL DEFAULT 0.0;
ALTER TABLE model ADD COLUMN health_slope REAL NOT NULL DEFAULT 0.0;
ALTER TABLE model ADD COLUMN limit_slope REAL NOT NULL DEFAULT 0.0;
ALTER TABLE model ADD COLUMN grid_limit INTEGER NOT NULL DEFAULT 2147483647;
ALTER TABLE model ADD COLUMN attacker_limit INTEGER NOT NULL DEFAULT 2147483647;

ALTER TABLE enemy_types ADD COLUMN menace INTEGER NOT NULL DEFAULT 0; -- as enum menace
ALTER TABLE enemy_types ADD COLUMN grid_weight INTEGER NOT NULL DEFAULT 0;
ALTER TABLE enemy_types ADD COLUMN stats REAL NOT NULL DEFAULT 0.0; -- 0 if unknown

-- What those add to its logit for a lone player on the default stage.
ALTER TABLE enemy_groups ADD COLUMN shift REAL NOT NULL DEFAULT 0.0;

-- 1 if it was judged with an allowance for its stage, party and context.
ALTER TABLE fight_log ADD COLUMN had_setting INTEGER NOT NULL DEFAULT 0;

CREATE TABLE model_terms (
    -- What a stage, a word or a number adds to a logit. Only a refit reads it.
    name   TEXT NOT NULL COLLATE NOCASE, -- empty for a stage
    word   TEXT NOT NULL COLLATE NOCASE, -- or the stage; empty for a number
    shift  REAL NOT NULL,                -- for a number, that of each `spread` above `mean`
    mean   REAL NOT NULL,
    spread REAL NOT NULL,
    PRIMARY KEY (name, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE word_edges (
    -- The adaptive learner's "better as a thief". A player has at most MAX_WORD_EDGES.
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    fact      TEXT NOT NULL COLLATE NOCASE,
    word      TEXT NOT NULL COLLATE NOCASE,
    edge      REAL NOT NULL,
    variance  REAL NOT NULL,
    PRIMARY KEY (player_id, fact, word)
) STRICT, WITHOUT ROWID;

DROP VIEW player_matrix;

CREATE VIEW player_matrix (player, party, enemies, baseline, estimate, fights) AS
WITH fought AS (
    SELECT p.name AS player, c.player_id, c.group_id, c.party, c.fights, g.enemies, g.strength,
           m.learning_rate, m.sharpness,
           -- No lesson bears on a group that has HARMLESS_SHIFT.
           CASE WHEN m.learner = 'paper' AND g.shift = -30.0 THEN 'static'
                ELSE m.learner END AS learner,
           -- As known_sharpness and adaptive_scatter.
           1.0 + (m.sharpness - 1.0) / coalesce(
               (SELECT m.luck + (1.0 - m.luck)
                                * (skill_variance + form_variance + 2.0 * covariance) / 1.16
                FROM abilities WHERE player_id = p.id), 1.0) AS own_sharpness,
           -- As baseline_logit, with the allowance of a lone player on the default stage.
           m.intercept + m.strength_slope * ln(g.strength)
           + m.party_slope * ln(c.party) + m.count_slope * ln(g.size) + g.shift AS logit
    FROM players p
    JOIN cells c ON c.player_id = p.id
    JOIN enemy_groups g ON g.id = c.group_id
    JOIN model m ON m.id = 1
),
-- As curve_difficulty. Logits are held where exp() stays in range.
cell AS (
    SELECT *, 1.0 / power(1.0 + exp(min(700.0, max(-700.0, -sharpness * logit))),
                          1.0 / sharpness) AS baseline
    FROM fought
)
SELECT player, party, enemies, baseline,
       CASE learner
       WHEN 'static' THEN baseline
       WHEN 'adaptive' THEN 1.0 / power(1.0 + exp(min(700.0, max(-700.0, own_sharpness * (
           -- As adaptive_logit, negated.
           coalesce((SELECT skill + form - usual_pressure FROM abilities
                     WHERE player_id = cell.player_id), 0.0)
           + coalesce((SELECT sum(e.edge * t.strength * m.count
                                  -- As level_worth.
                                  * exp(min(41.4, max(-41.4,
                                      coalesce(nullif(m.level, 0) - t.level, 0) * t.log_growth))))
                              / cell.strength
                       FROM group_members m
                       JOIN enemy_types t ON t.id = m.type_id
                       JOIN edges e ON e.player_id = cell.player_id AND e.type_id = m.type_id
                       WHERE m.group_id = cell.group_id), 0.0)
           - logit)))), 1.0 / own_sharpness)
       WHEN 'paper' THEN (
           -- As paper_fold_add: newest lesson first, until older ones can no longer matter.
           -- A row holds one lesson's pull, and the state of the fold before it.
           WITH RECURSIVE fold (number, pull, difficulty, learned, remaining, oldest) AS (
               SELECT 9223372036854775807, 0.0, 0.0, 0.0, 1.0,
                      -- As PAPER_HORIZON.
                      coalesce((SELECT number FROM lessons WHERE player_id = cell.player_id
                                ORDER BY number DESC LIMIT 1 OFFSET 999), 0)
               UNION ALL
               SELECT l.number,
                      cell.learning_rate * max(0.0, 1.0
                          - abs(cell.strength - g.strength) / max(cell.strength, g.strength)
                          - abs(cell.party - l.party) / max(cell.party, l.party)),
                      l.difficulty,
                      f.learned + f.remaining * f.pull * f.difficulty,
                      f.remaining * (1.0 - f.pull),
                      f.oldest
               FROM fold f
               JOIN lessons l ON l.player_id = cell.player_id AND l.number = (
                   -- A lesson with no pull is quicker to pass over here than to fold.
                   SELECT n.number FROM lessons n
                   WHERE n.player_id = cell.player_id AND n.number < f.number
                     AND n.number >= f.oldest
                     AND (SELECT abs(cell.strength - strength) / max(cell.strength, strength)
                          FROM enemy_groups WHERE id = n.group_id)
                         + abs(cell.party - n.party) / max(cell.party, n.party) < 1.0
                   ORDER BY n.number DESC LIMIT 1)
               JOIN enemy_groups g ON g.id = l.group_id
               WHERE f.remaining * (1.0 - f.pull) > 1e-12
           )
           SELECT learned + remaining * (pull * difficulty + (1.0 - pull) * cell.baseline)
           FROM fold ORDER BY number LIMIT 1)
       END,
       fights
FROM cell;
