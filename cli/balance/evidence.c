#include "cli/balance/evidence.h"

#include <math.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/array.h"
#include "engine/difficulty/pressure.h"
#include "engine/difficulty/setting.h"

#define MAX_LISTED_TERMS 4096

enum term_kind {
    TERM_STAGE,
    TERM_HELPER,
    TERM_NUMBER,
    TERM_WORD,
};

static uint64_t hash_name(const char *name, uint64_t seed)
{
    char folded[NAME_SIZE];
    size_t length = 0;
    for (; name[length]; length++)
        folded[length] = ascii_lower(name[length]);
    return XXH64(folded, length, seed);
}

bool evidence_begin(struct fight_evidence *evidence, const struct rulebook *rules)
{
    *evidence = (struct fight_evidence){
        .rules = rules,
        .types = calloc(rules->type_count + 1, sizeof *evidence->types),
        .baseline = rules->difficulty.baseline,
    };
    struct type_strength *types = calloc(rules->type_count + 1, sizeof *types);
    evidence->baseline.types = types;
    for (size_t i = 0; types && i < rules->type_count; i++) {
        types[i] = rules->difficulty.baseline.types[i];
        /* An unfitted strength counts only the best attack, by which every type with a second one
         * would look too strong. */
        if (!evidence->baseline.is_fitted && types[i].menace == MENACE_DAMAGE)
            types[i].strength = types[i].stats;
    }
    return types && evidence->types;
}

void evidence_free(struct fight_evidence *evidence)
{
    free(evidence->baseline.types);
    free(evidence->types);
    free(evidence->observations);
    free(evidence->entries);
    free(evidence->terms);
    group_free(&evidence->unknown_types);
    *evidence = (struct fight_evidence){0};
}

static void add_entry(struct fight_evidence *evidence, size_t column, double value)
{
    if (value != 0)
        evidence->entries[evidence->entry_count++] =
            (struct entry){(uint32_t)column, .value = (float)value};
}

static void add_listed(struct fight_evidence *evidence, uint64_t hash, double value, bool is_scaled)
{
    uint32_t id = (uint32_t)hash;
    struct listed_term *terms = evidence->terms;
    size_t at = array_place_of_id(terms, evidence->term_count, sizeof *terms, id);
    if (at == evidence->term_count || terms[at].id != id) {
        if (evidence->term_count == MAX_LISTED_TERMS)
            return;
        array_open_gap(terms, evidence->term_count, at, sizeof *terms);
        terms[at] =
            (struct listed_term){id, (uint32_t)evidence->term_count++, .is_scaled = is_scaled};
    }
    /* Welford's running mean and sum of squares. */
    double off = value - terms[at].mean;
    terms[at].mean += off / ++terms[at].uses;
    terms[at].squares += off * (value - terms[at].mean);
    evidence->entries[evidence->entry_count++] =
        (struct entry){FIRST_LISTED_COLUMN + terms[at].number, .value = (float)value};
}

/* Until they are settled, these entries have the type's index for a column. */
static void add_shares(struct fight_evidence *evidence, const struct group *enemies,
                       const struct stage_terms *stage, struct observation *seen)
{
    const struct baseline *baseline = &evidence->baseline;
    struct crowd crowd = turnout_of(baseline, stage, enemies).here;
    double strength = 0;
    double roots = 0;
    double type_roots[MAX_TYPES_IN_FIGHT];
    for (size_t i = 0, end; i < enemies->kinds; i = end) {
        const struct type_strength *type = baseline_type(baseline, enemies->members[i].name);
        end = group_end_of_type(enemies, i);
        if (type->menace != MENACE_DAMAGE || !takes_part_on(type, stage))
            continue;
        double own = 0;
        double own_roots = 0;
        for (const struct group_member *kind = &enemies->members[i]; kind < &enemies->members[end];
             kind++) {
            own += member_strength(baseline, kind);
            own_roots += sqrt(member_strength(baseline, kind) * kind->count);
        }
        strength += own;
        roots += own_roots;
        type_roots[seen->share_count++] = own_roots;
        evidence->entries[evidence->entry_count++] = (struct entry){
            .column = (uint32_t)(type - baseline->types), .value = (float)(own / crowd.strength)};
    }
    for (size_t i = 0; i < seen->share_count; i++)
        evidence->entries[seen->first_entry + i].root_share = (float)(type_roots[i] / roots);
    seen->unevenness = (float)log(strength * crowd.armed / (roots * roots));
}

static void add_terms(struct fight_evidence *evidence, const struct fight_result *fight,
                      struct crowd crowd)
{
    const struct group *enemies = &fight->enemies;
    const struct context *context = &fight->players[0].context;
    add_entry(evidence, COLUMN_PARTY, log(fight->party));
    add_entry(evidence, COLUMN_COUNT, log(crowd.count));
    add_entry(evidence, COLUMN_PLAYERS, log((double)party_size_of(fight)));
    add_entry(evidence, COLUMN_START_HEALTH, log_start_health(context));
    if (*fight->stage && name_compare(fight->stage, DEFAULT_STAGE) != 0)
        add_listed(evidence, hash_name(fight->stage, TERM_STAGE), 1, false);
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        const char *name = enemies->members[i].name;
        if (baseline_type(&evidence->baseline, name)->menace != MENACE_DAMAGE)
            add_listed(evidence, hash_name(name, TERM_HELPER), 1, false);
    }
    for (size_t i = 0; i < context->count; i++) {
        const struct fact *fact = &context->facts[i];
        if (*fact->word)
            add_listed(evidence, hash_name(fact->word, hash_name(fact->name, TERM_WORD)), 1, false);
        else
            add_listed(evidence, hash_name(fact->name, TERM_NUMBER), fact->number, true);
    }
}

/* The same for each player of one fight. A log does not say which rows those are. */
static uint64_t hash_matchup(const struct fight_result *fight)
{
    uint64_t hash = XXH64(&fight->party, sizeof fight->party, party_size_of(fight));
    for (size_t i = 0; i < fight->enemies.kinds; i++)
        hash = hash_name(fight->enemies.members[i].name, hash + fight->enemies.members[i].count);
    return hash;
}

static double pressure_in(const struct rulebook *rules, const struct fight_result *fight)
{
    const struct stage_profile *stage =
        rulebook_stage(rules, *fight->stage ? fight->stage : DEFAULT_STAGE);
    return stage ? fight_pressure(rules, stage, fight, 0) : 0;
}

static bool observe(struct fight_evidence *evidence, struct fight_result *fight,
                    const struct stage_terms *stage, struct crowd crowd)
{
    if (evidence->entry_count > UINT32_MAX - MAX_ENTRIES ||
        !ARRAY_RESERVE(evidence->observations, evidence->capacity, evidence->count + 1) ||
        !ARRAY_RESERVE(evidence->entries, evidence->entry_capacity,
                       evidence->entry_count + MAX_ENTRIES) ||
        !ARRAY_RESERVE(evidence->terms, evidence->term_capacity,
                       evidence->term_count + MAX_ENTRIES))
        return false;

    const struct baseline *baseline = &evidence->baseline;
    const struct player_result *player = &fight->players[0];
    struct matchup matchup = baseline_matchup(baseline, &fight->enemies, fight->party);
    allow_for_setting(baseline, fight);
    struct observation *seen = &evidence->observations[evidence->count++];
    *seen = (struct observation){
        .player = XXH64(player->name, strlen(player->name), 0),
        .matchup = hash_matchup(fight),
        .first_entry = (uint32_t)evidence->entry_count,
        .party_size = (uint8_t)party_size_of(fight),
        .logit = (float)(baseline_logit(baseline, matchup) + player->allowance.logit),
        .wound = (float)player->allowance.wound.share,
        .wound_shift = (float)player->allowance.wound.party_shift,
        .log_strength = (float)log(crowd.strength),
        .pressure = (float)pressure_in(evidence->rules, fight),
        .difficulty = (float)player->difficulty,
    };
    add_shares(evidence, &fight->enemies, stage, seen);
    add_terms(evidence, fight, crowd);
    seen->term_count = (uint8_t)(evidence->entry_count - seen->first_entry - seen->share_count);
    evidence->under_other_rules +=
        *fight->rulebook && strcmp(fight->rulebook, evidence->rules->digest) != 0;
    return true;
}

bool evidence_add(struct fight_evidence *evidence, struct fight_result *fight)
{
    const struct rulebook *rules = evidence->rules;
    const struct group *enemies = &fight->enemies;
    size_t types = 0;
    bool knows_all = true;
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i), types++) {
        const struct enemy_type *type = rulebook_type(rules, enemies->members[i].name);
        if (type)
            evidence->types[type - rules->types].was_met = true;
        else if (group_tally(&evidence->unknown_types, enemies->members[i].name, 1, 0))
            return false;
        knows_all &= type != NULL;
    }
    const struct stage_terms *stage = baseline_stage(&evidence->baseline, fight->stage);
    struct crowd crowd = turnout_of(&evidence->baseline, stage, enemies).here;
    if (!knows_all)
        evidence->with_unknown_type++;
    else if (crowd.armed == 0)
        evidence->harmless++;
    else if (types > MAX_TYPES_IN_FIGHT)
        evidence->too_mixed++;
    else
        return observe(evidence, fight, stage, crowd);
    return true;
}
