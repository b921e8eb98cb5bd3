/* Any bytes as a fight log. One that is accepted must keep to the documented ranges. */
#include <stdlib.h>
#include <string.h>

#include "formats/fight_ids.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct fight_log log;
    struct problem problem = {""};
    if (!fight_log_parse(&log, "input.csv", (const char *)bytes, size, &problem)) {
        require_clear(&problem);
        return 0;
    }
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
    }
    group_free(&enemies);
    fight_log_free(&log);
    return 0;
}
