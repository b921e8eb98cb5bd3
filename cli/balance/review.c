#include "cli/balance/review.h"

#include <sys/stat.h>

#include "cli/balance/review_output.h"
#include "cli/command.h"
#include "cli/difficulty/fitting.h"
#include "engine/orders.h"
#include "store/location.h"

/* A pipe is never looked into, since it can be read only once. */
static bool is_sqlite_file(const char *path)
{
    static const char mark[] = "SQLite format 3";
    char start[sizeof mark];
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool is_marked = fread(start, sizeof start, 1, file) == 1 && !memcmp(start, mark, sizeof mark);
    fclose(file);
    return is_marked;
}

static bool take_fight(void *evidence, struct fight_result *fight)
{
    return evidence_add(evidence, fight);
}

static bool read_store(struct fight_evidence *evidence, const char *location)
{
    char error[1024];
    const struct fight_visitor visitor = {take_fight, evidence};
    return location_read_fights(location, &visitor, error, sizeof error) || complain("%s", error);
}

static bool read_log(struct fight_evidence *evidence, const char *path)
{
    struct fight_log log;
    if (!load_fights(&log, path))
        return false;
    struct logged_samples from = {.log = &log};
    struct sample sample = {0};
    struct player_result players[MAX_PLAYERS] = {0};
    struct fight_result fight = {.players = players, .player_count = 1};
    bool fine = true;
    for (size_t i = 0; fine && i < log.count; i++) {
        fine = sample_of_fight(&sample, &from, &log.fights[i]);
        if (!fine)
            break;
        fight_of_sample(&fight, &sample, &evidence->baseline);
        name_copy(players[0].name, sizeof players[0].name, sample.player);
        fine = evidence_add(evidence, &fight);
    }
    group_free(&sample.enemies);
    fight_log_free(&log);
    return fine || complain("out of memory");
}

static bool check_not_empty(const struct fight_evidence *evidence, const char *source)
{
    if (evidence->count > 0)
        return true;
    const struct location_name name = location_name(source);
    if (evidence->with_unknown_type > 0)
        return complain(
            "no fight in \"%s\" can be used: the rulebook lacks enemies such as \"%s\"; "
            "give --rules the game's own",
            name.text, evidence->unknown_types.members[0].name);
    if (evidence->harmless > 0)
        return complain("no fight in \"%s\" has an enemy that deals damage, by the rulebook",
                        name.text);
    if (evidence->too_mixed > 0)
        return complain("every fight in \"%s\" mixes more than %d enemy types", name.text,
                        MAX_TYPES_IN_FIGHT);
    return complain("\"%s\" has no fights in its log", name.text);
}

static bool report(struct fight_evidence *evidence, bool as_json)
{
    size_t count = 0;
    struct finding *findings = evidence_settle(evidence) ? judge_types(evidence, &count) : NULL;
    bool printed =
        findings ? print_review(evidence, findings, count, as_json) : complain("out of memory");
    free(findings);
    return printed;
}

bool review_fights(const char *source, const struct rulebook *rules, bool as_json)
{
    struct fight_evidence evidence;
    bool is_store = location_is_url(source) || is_sqlite_file(source);
    bool done = (evidence_begin(&evidence, rules) || complain("out of memory")) &&
                (is_store ? read_store(&evidence, source) : read_log(&evidence, source)) &&
                check_not_empty(&evidence, source) && report(&evidence, as_json);
    evidence_free(&evidence);
    return done;
}
