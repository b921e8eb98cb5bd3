#include "formats/rulebook_file.h"

#include <stdlib.h>

#include "formats/rulebook_section.h"
#include "formats/sources.h"

static const unsigned char starter[] = {
#include "starter.yaml.inc"
};

const struct field rulebook_fields[] = {
    SHAPED_FIELD("policy", VALUE_OF(fallback_policy),
                 HELP("The policy of every stage that names none. We recommend lively")),
    SHAPED_FIELD("stages", NAMES_TO(MAPPING_OF(stage_fields), MAX_NAMES),
                 HELP("Settings for a kind of fight, by name. One called default always exists")),
    SHAPED_FIELD("attacks", NAMES_TO(MAPPING_OF(ATTACK_FIELDS), MAX_NAMES),
                 HELP("What enemies can do, by name. The attacks strike and shot always exist")),
    SHAPED_FIELD("power_weights", MAPPING_OF(power_weight_fields),
                 HELP("How an attack's power follows from its scores")),
    SHAPED_FIELD("enemies", NAMES_TO(MAPPING_OF(enemy_fields), MAX_NAMES),
                 HELP("The types of enemy, by name")),
    SHAPED_FIELD("sheets", LIST_OF(MAPPING_OF(sheet_fields), 0, MAX_SHEETS),
                 HELP("CSV files with more enemies or attacks, one to a row")),
    SHAPED_FIELD("difficulty", MAPPING_OF(difficulty_fields),
                 HELP("How difficulty is estimated, and how groups are generated")),
    SHAPED_FIELD("maps", NAMES_TO(MAPPING_OF(map_fields), MAX_NAMES),
                 HELP("Grids to fight on, by name: .map files, or levels from Tiled or LDtk")),
    SHAPED_FIELD("squads", MAPPING_OF(squad_fields),
                 HELP("The rules of turn-based battles between two formations")),
    SHAPED_FIELD("$schema", A_PATH,
                 HELP("Where an editor finds this schema. Ringmaster ignores it")),
    END_OF_FIELDS,
};

static bool read_rules(struct yaml_file *file, struct rulebook *rules)
{
    return yaml_read_fields(file, file->root, "a rulebook", rulebook_fields, rules) &&
           rulebook_read_sheets(file) && rulebook_read_stages(file, rules) &&
           rulebook_read_attacks(file, rules) && rulebook_read_squads(file, rules) &&
           rulebook_read_enemies(file, rules) && rulebook_read_difficulty(file, rules) &&
           rulebook_read_directors(file, rules) && rulebook_read_maps(file, rules);
}

struct rulebook *rulebook_from_sources(struct sources sources, struct problem *problem)
{
    const struct source own = sources.list[0];
    struct rulebook *rules = calloc(1, sizeof *rules);
    if (!rules) {
        problem_out_of_memory(problem, own.path);
        sources_free(&sources);
        return NULL;
    }
    rulebook_retain(rules)->sources = sources;

    struct yaml_file file;
    bool read = yaml_file_parse(&file, own.path, own.text, own.size, problem);
    if (read) {
        file.sources = &rules->sources;
        read = read_rules(&file, rules);
        yaml_file_close(&file);
    }
    if (!read) {
        rulebook_release(rules);
        return NULL;
    }
    sources_digest(&rules->sources, rules->digest);
    return rules;
}

struct rulebook *rulebook_parse(const char *path, const char *bytes, size_t size,
                                struct problem *problem)
{
    struct sources sources = {0};
    return source_add(&sources, path, bytes, size, problem)
               ? rulebook_from_sources(sources, problem)
               : NULL;
}

struct rulebook *rulebook_read(const char *path, struct file_reader reader, struct problem *problem)
{
    if (!path)
        return rulebook_parse("starter.yaml", (const char *)starter, sizeof starter - 1, problem);
    struct sources sources = {.reader = reader};
    return source_fetch(&sources, path, problem) ? rulebook_from_sources(sources, problem) : NULL;
}

struct rulebook *rulebook_load(const char *path, struct problem *problem)
{
    return rulebook_read(path, (struct file_reader){0}, problem);
}
