#include "cli/arena/pacing.h"

#include <string.h>

/* A peak lasts until it is calm and intensity has come down this far, so that a breath between two
 * blows does not make two peaks of one. */
#define AFTER_PEAK_INTENSITY 0.75F

static void add_spell(struct spells *spells, game_ms length_ms)
{
    if (spells->count++ == 0 || length_ms < spells->shortest_ms)
        spells->shortest_ms = length_ms;
    spells->longest_ms = later_of(spells->longest_ms, length_ms);
}

static void watch_peak(struct pacing *pacing, const struct moment *moment)
{
    if (!pacing->is_at_peak && moment->intensity >= 1) {
        pacing->peaks++;
        pacing->out_of_turn += pacing->owes_rest;
        pacing->is_at_peak = pacing->owes_rest = true;
        pacing->peak_since = moment->now;
    } else if (pacing->is_at_peak && moment->is_calm && moment->intensity <= AFTER_PEAK_INTENSITY) {
        add_spell(&pacing->ended_peaks, later_of(pacing->calm_since - pacing->peak_since, 0));
        memcpy(pacing->losses_in_cycles, moment->losses, sizeof moment->losses);
        pacing->is_at_peak = false;
        pacing->calm_follows_peak = true;
    }
}

static void end_calm(struct pacing *pacing, game_ms length_ms)
{
    if (pacing->is_resting)
        add_spell(&pacing->ended_rests, length_ms);
    if (pacing->calm_follows_peak)
        add_spell(&pacing->calms_after_peaks, length_ms);
    pacing->is_resting = pacing->calm_follows_peak = false;
}

static void watch_calm(struct pacing *pacing, const struct moment *moment)
{
    if (pacing->last.is_calm)
        pacing->calm_ms += moment->now - pacing->last.now;
    else
        pacing->calm_since = moment->now;

    game_ms length_ms = moment->now - pacing->calm_since;
    if (!moment->is_calm) {
        end_calm(pacing, length_ms);
    } else if (!pacing->is_resting && length_ms >= pacing->least_rest_ms) {
        pacing->rests++;
        pacing->out_of_turn += !pacing->owes_rest && pacing->calm_since > 0;
        pacing->is_resting = true;
        pacing->owes_rest = false;
    }
}

static void watch_phase(struct pacing *pacing, const struct moment *moment)
{
    if (moment->phase == pacing->last.phase)
        return;
    pacing->peak_phases += moment->phase == RM_PHASE_PEAK;
    if (pacing->last.phase == RM_PHASE_REST)
        add_spell(&pacing->rest_phases, moment->now - pacing->phase_since);
    pacing->phase_since = moment->now;
}

void pacing_watch(struct pacing *pacing, const struct moment *moment)
{
    watch_calm(pacing, moment);
    watch_peak(pacing, moment);
    watch_phase(pacing, moment);
    pacing->last = *moment;
}
