/* Any bytes as a fight log. One that is accepted must keep to the documented ranges. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/fight_ids.h"
#include "fuzz/fuzz.h"

#define YEAR_10000_S 253402300800

static bool is_name_or_empty(const char *text, size_t size)
{
    return !*text || !name_fault(text, strlen(text), size);
}

static void check_details(const struct fight_log *log, const struct fight_row *fight)
{
    REQUIRE(is_name_or_empty(fight->stage, NAME_SIZE), fight->stage);
    REQUIRE(is_name_or_empty(fight->label, LABEL_SIZE), fight->label);
    REQUIRE(fight->outcome < OUTCOME_ABANDONED && fight->party_size <= 16, fight->player);
    REQUIRE(fight->played_at_s >= 0 && fight->played_at_s < YEAR_10000_S, fight->player);

    struct fact room[MAX_FACTS];
    const struct context context = fight_context(log, fight, room);
    REQUIRE(context.start_health >= 0 && context.start_health <= 1, fight->player);
    for (size_t i = 0; i < context.count; i++) {
        const struct fact *fact = &context.facts[i];
        REQUIRE(*fact->name && is_name_or_empty(fact->name, NAME_SIZE), fact->name);
        REQUIRE(is_name_or_empty(fact->word, NAME_SIZE), fact->word);
        REQUIRE(fabs(fact->number) <= MAX_FACT_NUMBER, fact->name);
        for (size_t earlier = 0; earlier < i; earlier++)
            REQUIRE(name_compare(context.facts[earlier].name, fact->name) != 0, fact->name);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct fight_log log;
    struct problem problem = {""};
    if (!fight_log_parse(&log, "input.csv", (const char *)bytes, size, &problem)) {
        require_clear(&problem);
        return 0;
    }
    REQUIRE(utf8_valid_length(log.warnings.text, log.warnings.length) == log.warnings.length,
            "a warning is not UTF-8");
    struct group enemies = {0};
    REQUIRE(fight_ids_fill(&log), "out of memory");
    for (size_t i = 0; i < log.count; i++) {
        const struct fight_row *fight = &log.fights[i];
        REQUIRE(!name_fault(fight->player, strlen(fight->player), LABEL_SIZE), fight->player);
        REQUIRE(!name_fault(fight->id, strlen(fight->id), LABEL_SIZE), fight->id);
        REQUIRE(fight->difficulty >= 0 && fight->difficulty <= 1, fight->player);
        REQUIRE(fight->party >= 1e-6 && fight->party <= 1e12, fight->player);
        REQUIRE(fight_enemies(fight, &enemies), fight->player);
        char *again = group_text(&enemies);
        REQUIRE(again && strcmp(again, fight->enemies) == 0, fight->enemies);
        free(again);
        check_details(&log, fight);
    }
    group_free(&enemies);
    fight_log_free(&log);
    return 0;
}
