-- As ../sqlite/003_levels_and_bounds.sql, which explains it.

ALTER TABLE enemy_types ADD COLUMN level bigint NOT NULL DEFAULT 1,
    ADD COLUMN log_growth float8 NOT NULL DEFAULT 0;

-- A column can only be added last, so `count` is made again. The old one goes once no view needs it.
ALTER TABLE group_members RENAME count TO old_count;
ALTER TABLE group_members ADD COLUMN level bigint NOT NULL DEFAULT 0,
    ADD COLUMN count bigint CHECK (count > 0);
UPDATE group_members SET count = old_count;
ALTER TABLE group_members ALTER count SET NOT NULL,
    DROP CONSTRAINT group_members_pkey, ADD PRIMARY KEY (group_id, type_id, level);

CREATE OR REPLACE VIEW enemy_summary AS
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

CREATE INDEX fight_log_by_group ON fight_log (group_id);
CREATE INDEX cells_by_group ON cells (group_id);
CREATE INDEX lessons_by_group ON lessons (group_id);

ALTER TABLE group_members DROP CONSTRAINT group_members_group_id_fkey,
    ADD FOREIGN KEY (group_id) REFERENCES enemy_groups ON DELETE CASCADE;

DELETE FROM enemy_groups
WHERE NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
  AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
  AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id);

-- The SET clause gives the caller's search_path back afterwards.
CREATE FUNCTION drop_unused_groups() RETURNS trigger LANGUAGE plpgsql SET search_path = '' AS $$
BEGIN
    PERFORM set_config('search_path', quote_ident(tg_table_schema), true);
    -- A locked group is one that another daemon is recording a fight against.
    DELETE FROM enemy_groups WHERE id IN (
        SELECT id FROM enemy_groups WHERE id IN (SELECT group_id FROM deleted)
          AND NOT EXISTS (SELECT 1 FROM fight_log WHERE group_id = enemy_groups.id)
          AND NOT EXISTS (SELECT 1 FROM cells WHERE group_id = enemy_groups.id)
          AND NOT EXISTS (SELECT 1 FROM lessons WHERE group_id = enemy_groups.id)
        FOR UPDATE SKIP LOCKED);
    RETURN NULL;
END $$;

CREATE TRIGGER drop_groups AFTER DELETE ON fight_log
REFERENCING OLD TABLE AS deleted EXECUTE FUNCTION drop_unused_groups();

CREATE TRIGGER drop_groups AFTER DELETE ON cells
REFERENCING OLD TABLE AS deleted EXECUTE FUNCTION drop_unused_groups();

CREATE TRIGGER drop_groups AFTER DELETE ON lessons
REFERENCING OLD TABLE AS deleted EXECUTE FUNCTION drop_unused_groups();

-- Replaced in place, which keeps its grants and the views that users have built on it.
CREATE OR REPLACE VIEW player_matrix (player, party, enemies, baseline, estimate, fights) AS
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
cell AS (
    SELECT *, 1.0 / (1.0 + exp(least(700.0, greatest(-700.0, -logit)))) AS baseline FROM fought
)
SELECT player, party, enemies, baseline,
       CASE learner
       WHEN 'static' THEN baseline
       WHEN 'adaptive' THEN 1.0 / (1.0 + exp(least(700.0, greatest(-700.0,
           -- As adaptive_logit, negated.
           coalesce((SELECT skill + form - usual_pressure FROM abilities
                     WHERE player_id = cell.player_id), 0.0)
           + coalesce((SELECT sum(e.edge * t.strength * m.count
                                  -- As level_worth.
                                  * exp(least(41.4, greatest(-41.4,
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
               SELECT 9223372036854775807, 0::float8, 0::float8, 0::float8, 1::float8,
                      -- As PAPER_HORIZON.
                      coalesce((SELECT number FROM lessons WHERE player_id = cell.player_id
                                ORDER BY number DESC LIMIT 1 OFFSET 999), 0)
               UNION ALL
               SELECT l.number,
                      cell.learning_rate * greatest(0.0, 1.0
                          - abs(cell.strength - g.strength) / greatest(cell.strength, g.strength)
                          - abs(cell.party - l.party) / greatest(cell.party, l.party)),
                      -- An underflow is an error here, so no factor may be minute.
                      greatest(l.difficulty, 1e-100),
                      f.learned + f.remaining * f.pull * f.difficulty,
                      f.remaining * (1.0 - f.pull),
                      f.oldest
               FROM fold f
               JOIN lessons l ON l.player_id = cell.player_id AND l.number = (
                   -- A lesson with no pull is quicker to pass over here than to fold.
                   SELECT n.number FROM lessons n
                   WHERE n.player_id = cell.player_id AND n.number < f.number
                     AND n.number >= f.oldest
                     AND (SELECT abs(cell.strength - strength) / greatest(cell.strength, strength)
                          FROM enemy_groups WHERE id = n.group_id)
                         + abs(cell.party - n.party) / greatest(cell.party, n.party) < 1.0
                   ORDER BY n.number DESC LIMIT 1)
               JOIN enemy_groups g ON g.id = l.group_id
               WHERE f.remaining * (1.0 - f.pull) > 1e-12
           )
           SELECT learned + remaining * (pull * difficulty
                                         + (1.0 - pull) * greatest(cell.baseline, 1e-100))
           FROM fold ORDER BY number LIMIT 1)
       END,
       fights
FROM cell;

ALTER TABLE group_members DROP old_count;
