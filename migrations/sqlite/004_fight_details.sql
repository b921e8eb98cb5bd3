-- More history for people. No estimate depends on it. Each column is NULL where it is unknown.

ALTER TABLE fight_log ADD COLUMN played_at INTEGER; -- Unix time, if the result stated it
ALTER TABLE fight_log ADD COLUMN rulebook TEXT;     -- its digest
ALTER TABLE fight_log ADD COLUMN stage TEXT COLLATE NOCASE;
ALTER TABLE fight_log ADD COLUMN map TEXT COLLATE NOCASE;
ALTER TABLE fight_log ADD COLUMN label TEXT;
ALTER TABLE fight_log ADD COLUMN party_size INTEGER;
ALTER TABLE fight_log ADD COLUMN strength REAL;     -- this player's part of `party`
ALTER TABLE fight_log ADD COLUMN start_health REAL;
ALTER TABLE fight_log ADD COLUMN damage REAL;       -- as `difficulty`, but not clamped
ALTER TABLE fight_log ADD COLUMN tempo REAL;        -- the mean, if the fight was steered

CREATE TABLE logged_facts (
    player_id    INTEGER NOT NULL,
    fight_number INTEGER NOT NULL,
    name         TEXT NOT NULL COLLATE NOCASE,
    number       REAL,
    word         TEXT COLLATE NOCASE,
    PRIMARY KEY (player_id, fight_number, name),
    FOREIGN KEY (player_id, fight_number) REFERENCES fight_log ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE logged_harm (
    -- The enemy is text, since a result may name a type that no rulebook here has had.
    player_id    INTEGER NOT NULL,
    fight_number INTEGER NOT NULL,
    enemy        TEXT NOT NULL COLLATE NOCASE, -- empty for a trap or a fall
    attack       TEXT NOT NULL COLLATE NOCASE, -- may be empty
    damage       REAL NOT NULL CHECK (damage >= 0),
    fatal        INTEGER NOT NULL CHECK (fatal IN (0, 1)),
    PRIMARY KEY (player_id, fight_number, enemy, attack),
    FOREIGN KEY (player_id, fight_number) REFERENCES fight_log ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The sqlite3 shell has foreign keys off, so its deletes do not cascade.
CREATE TRIGGER drop_details AFTER DELETE ON fight_log
BEGIN
    DELETE FROM logged_facts WHERE player_id = old.player_id AND fight_number = old.number;
    DELETE FROM logged_harm WHERE player_id = old.player_id AND fight_number = old.number;
END;

-- Public views, described in docs/store.md.

CREATE VIEW fight_details AS
SELECT p.name AS player,
       f.number AS fight,
       datetime(coalesce(f.played_at, f.recorded_at), 'unixepoch') AS played_at,
       f.rulebook, f.stage, f.map, f.label, f.party_size, f.strength, f.start_health, f.damage,
       f.tempo
FROM players p
JOIN fight_log f ON f.player_id = p.id;

CREATE VIEW fight_context AS
SELECT p.name AS player, f.fight_number AS fight, f.name, f.number, f.word
FROM players p
JOIN logged_facts f ON f.player_id = p.id;

CREATE VIEW fight_damage AS
SELECT p.name AS player, h.fight_number AS fight,
       nullif(h.enemy, '') COLLATE NOCASE AS enemy,
       nullif(h.attack, '') COLLATE NOCASE AS attack,
       h.damage, h.fatal
FROM players p
JOIN logged_harm h ON h.player_id = p.id;

CREATE VIEW group_enemies AS
SELECT g.enemies, t.name AS enemy, sum(m.count) AS count,
       -- As member_strength.
       sum(t.strength * m.count * exp(min(41.4, max(-41.4,
           coalesce(nullif(m.level, 0) - t.level, 0) * t.log_growth)))) / g.strength AS share
FROM enemy_groups g
JOIN group_members m ON m.group_id = g.id
JOIN enemy_types t ON t.id = m.type_id
GROUP BY g.id, t.id;
