-- A group may have one type at several levels.

ALTER TABLE enemy_types ADD COLUMN level INTEGER NOT NULL DEFAULT 1; -- at which it has its strength
ALTER TABLE enemy_types ADD COLUMN log_growth REAL NOT NULL DEFAULT 0.0; -- of strength, per level

-- Copied out and back, since renaming a table fails if any view in the file is broken.
CREATE TABLE old_members AS SELECT * FROM group_members;
DROP TABLE group_members;

CREATE TABLE group_members (
    -- The key's columns come first, or the quick_check of SQLite 3.40 calls the table damaged.
    group_id INTEGER NOT NULL REFERENCES enemy_groups,
    type_id  INTEGER NOT NULL REFERENCES enemy_types,
    level    INTEGER NOT NULL DEFAULT 0, -- 0 for the type's own
    count    INTEGER NOT NULL CHECK (count > 0),
    PRIMARY KEY (group_id, type_id, level)
) STRICT, WITHOUT ROWID;

-- A delete without foreign keys may have left members of nothing.
INSERT INTO group_members (group_id, type_id, count)
SELECT group_id, type_id, count FROM old_members
WHERE group_id IN (SELECT id FROM enemy_groups) AND type_id IN (SELECT id FROM enemy_types);
DROP TABLE old_members;

DROP VIEW enemy_summary;

CREATE VIEW enemy_summary AS
SELECT t.name AS enemy, t.strength,
       coalesce(met.fights, 0) AS fights,
       coalesce(met.players, 0) AS players,
       met.mean_difficulty, met.mean_baseline
FROM enemy_types t
LEFT JOIN (
    SELECT m.type_id, count(*) AS fights, count(DISTINCT f.player_id) AS players,
           avg(f.difficulty) AS mean_difficulty, avg(f.baseline) AS mean_baseline
    FROM fight_log f
    JOIN (SELECT DISTINCT group_id, type_id FROM group_members) m ON m.group_id = f.group_id
    GROUP BY m.type_id
) met ON met.type_id = t.id;

-- A group goes with the last row that names it, whoever deletes that row.

CREATE INDEX fight_log_by_group ON fight_log (group_id);
CREATE INDEX cells_by_group ON cells (group_id);
CREATE INDEX lessons_by_group ON lessons (group_id);

CREATE TRIGGER drop_members BEFORE DELETE ON enemy_groups
BEGIN
    DELETE FROM group_members WHERE group_id = old.id;
END;

DELETE FROM enemy_groups
WHERE NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
  AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
  AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id);

CREATE TRIGGER drop_group_of_fight_log AFTER DELETE ON fight_log
BEGIN
    DELETE FROM enemy_groups WHERE id = old.group_id
      AND NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id);
END;

CREATE TRIGGER drop_group_of_cells AFTER DELETE ON cells
BEGIN
    DELETE FROM enemy_groups WHERE id = old.group_id
      AND NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id);
END;

CREATE TRIGGER drop_group_of_lessons AFTER DELETE ON lessons
BEGIN
    DELETE FROM enemy_groups WHERE id = old.group_id
      AND NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
      AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id);
END;

-- The paper learner reads only a player's latest lessons.

DROP VIEW player_matrix;

CREATE VIEW player_matrix (player, party, enemies, baseline, estimate, fights) AS
WITH fought AS (
    SELECT p.name AS player, c.player_id, c.group_id, c.party, c.fights, g.enemies, g.strength,
           m.learner, m.learning_rate,
           -- As baseline_logit.
           m.intercept + m.strength_slope * ln(g.strength)
           + m.party_slope * ln(c.party) + m.count_slope * ln(g.size) AS logit
    FROM players p
    JOIN cells c ON c.player_id = p.id
    JOIN enemy_groups g ON g.id = c.group_id
    JOIN model m ON m.id = 1
),
-- Logits are held where exp() stays in range.
cell AS (SELECT *, 1.0 / (1.0 + exp(min(700.0, max(-700.0, -logit)))) AS baseline FROM fought)
SELECT player, party, enemies, baseline,
       CASE learner
       WHEN 'static' THEN baseline
       WHEN 'adaptive' THEN 1.0 / (1.0 + exp(min(700.0, max(-700.0,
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
           - logit))))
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
