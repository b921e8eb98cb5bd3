-- As ../sqlite/004_fight_details.sql, which explains it.

ALTER TABLE fight_log
    ADD COLUMN played_at bigint,
    ADD COLUMN rulebook text COLLATE "C",
    ADD COLUMN stage text COLLATE "C",
    ADD COLUMN map text COLLATE "C",
    ADD COLUMN label text COLLATE "C",
    ADD COLUMN party_size bigint,
    ADD COLUMN strength float8,
    ADD COLUMN start_health float8,
    ADD COLUMN damage float8,
    ADD COLUMN tempo float8;

CREATE TABLE logged_facts (
    player_id    bigint NOT NULL,
    fight_number bigint NOT NULL,
    name         text COLLATE "C" NOT NULL,
    number       float8,
    word         text COLLATE "C",
    PRIMARY KEY (player_id, fight_number, name),
    FOREIGN KEY (player_id, fight_number) REFERENCES fight_log ON DELETE CASCADE
);

CREATE TABLE logged_harm (
    player_id    bigint NOT NULL,
    fight_number bigint NOT NULL,
    enemy        text COLLATE "C" NOT NULL,
    attack       text COLLATE "C" NOT NULL,
    damage       float8 NOT NULL CHECK (damage >= 0),
    fatal        bigint NOT NULL CHECK (fatal IN (0, 1)),
    PRIMARY KEY (player_id, fight_number, enemy, attack),
    FOREIGN KEY (player_id, fight_number) REFERENCES fight_log ON DELETE CASCADE
);

CREATE VIEW fight_details AS
SELECT p.name AS player,
       f.number AS fight,
       to_char(to_timestamp(coalesce(f.played_at, f.recorded_at)) AT TIME ZONE 'UTC',
               'YYYY-MM-DD HH24:MI:SS') AS played_at,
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
       nullif(h.enemy, '') AS enemy,
       nullif(h.attack, '') AS attack,
       h.damage, h.fatal
FROM players p
JOIN logged_harm h ON h.player_id = p.id;

CREATE VIEW group_enemies AS
SELECT g.enemies, t.name AS enemy, CAST(sum(m.count) AS bigint) AS count,
       -- As member_strength.
       sum(t.strength * m.count * exp(least(41.4, greatest(-41.4,
           coalesce(nullif(m.level, 0) - t.level, 0) * t.log_growth)))) / g.strength AS share
FROM enemy_groups g
JOIN group_members m ON m.group_id = g.id
JOIN enemy_types t ON t.id = m.type_id
GROUP BY g.id, t.id;
