/* What the director wants of its next wave. */
#include "engine/encounter/state.h"

_Static_assert((int)MAX_PLAYERS <= (int)MAX_WATCHERS, "a wave hides from every player");

/* The fallen still look on, but no wave comes for them. */
static void watch_from_players(const struct stage *stage, struct spawn_band *band,
                               struct random *random)
{
    uint32_t standing = 0;
    FOR_EACH_PLAYER (target, stage) {
        band->watchers[band->watcher_count++] = target->body.position;
        if (!is_down(&target->body) && random_below(random, ++standing) == 0)
            band->centre = target->body.position;
    }
}

bool encounter_wave(const struct encounter *encounter, struct wave *wave, struct refusal *refusal)
{
    const struct stage *stage = &encounter->stage;
    const struct director_settings *settings = &stage->profile->director;
    if (!stage->continuous)
        return REFUSE(refusal, INVALID, "wave_for", "only a continuous encounter has waves");
    struct random random = {stage->seed ^ (uint64_t)stage->now << 20};
    *wave = (struct wave){
        .stage = stage->profile,
        .map = stage->terrain ? &stage->terrain->grid : NULL,
        .band = {.nearest_m = settings->nearest_m,
                 .furthest_m = settings->furthest_m,
                 .pack_m = settings->pack_m,
                 .seed = random_bits(&random)},
    };
    watch_from_players(stage, &wave->band, &random);
    if (wave->map)
        spawn_band_mark(&wave->band, wave->map, encounter->navigator->source.landmarks);
    return true;
}
