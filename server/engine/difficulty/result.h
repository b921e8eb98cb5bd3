/* How a fight went, and what is known of its players. */
#pragma once

#include "engine/difficulty/context.h"
#include "engine/difficulty/group.h"
#include "engine/game_time.h"

/* The values are the protocol's. */
enum outcome {
    OUTCOME_UNSTATED,
    OUTCOME_VICTORY,
    OUTCOME_DEFEAT,
    OUTCOME_ABANDONED,
};

enum {
    MAX_HARMS = 64
};

#define MAX_DAMAGE 1e12

/* What one attack of one enemy type did to a player over a fight. Either name may be empty. */
struct harm {
    char enemy[NAME_SIZE], attack[NAME_SIZE];
    double damage; /* over their maximum health */
    bool fatal;
};

/* What a fight's setting adds to the baseline for one player; see setting.h. */
struct allowance {
    double logit;
    /* For the `paper` learner, which knows only lone players on one stage: what to add to the
     * logarithm of the party's strength to make this such a fight. */
    double log_party;
    double hindsight; /* more logits, that are known only once the fight is over */
    bool is_harmless; /* the enemies cannot hurt them, so whatever did says nothing of skill */
    struct wound {
        double share;       /* of their health that they start without */
        double party_shift; /* from their logit to the one that the party's mean health gives */
    } wound;
};

/* From logits to difficulty, for one player in one fight; see curve.h. */
struct cost_curve {
    double sharpness;
    struct wound wound;
};

struct player_result {
    char name[LABEL_SIZE];
    double difficulty;                     /* 0..1 */
    double grid_capacity, attack_capacity; /* means over the fight; 0 if it was not staged */
    double tempo;                          /* likewise; 0 if it was not steered */
    double pressure;                       /* the capacities' effect; see fight_pressure */
    double strength;                       /* their part of the party's; 0 for an equal part */
    double attention;                      /* their share of the enemies' attacks; 0 if unknown */
    struct context context;
    struct allowance allowance;

    uint32_t id; /* in the encounter; 0 if the fight was reported */
    bool has_damage;
    double damage;      /* all that they took, over their maximum health */
    struct harm *harms; /* each pair of enemy and attack once */
    size_t harm_count;
};

/* For a result whose facts and harms are on the heap. */
static inline void player_result_free(struct player_result *result)
{
    context_free(&result->context);
    free(result->harms);
    result->harms = NULL;
    result->harm_count = 0;
}

struct fight_result {
    char id[LABEL_SIZE];
    enum outcome outcome;
    struct group enemies;
    double party;      /* the sum of the players' strengths, guests included */
    size_t party_size; /* guests included */
    char stage[NAME_SIZE];
    game_ms duration_ms;           /* 0 if unknown */
    struct player_result *players; /* the named ones, and then a nameless one for each guest */
    size_t player_count;           /* of the named */
    /* It is judged as a healthy player's alone on the default stage. A client of 0.1.0 cannot ask
     * about any other, and what it is told must follow from what it reports. */
    bool ignores_setting;

    /* Only for the log. Each is empty or 0 if unknown. */
    char map[NAME_SIZE], label[LABEL_SIZE];
    char rulebook[DIGEST_SIZE];
    int64_t played_at_s; /* Unix time, for a fight from the past */
};

/* At least 1: a question that names nobody is about one stranger. */
static inline size_t party_size_of(const struct fight_result *fight)
{
    size_t size = fight->party_size > fight->player_count ? fight->party_size : fight->player_count;
    return size > 0 ? size : 1;
}

static inline size_t judged_party_size(const struct fight_result *fight)
{
    return fight->ignores_setting ? 1 : party_size_of(fight);
}

/* What the start of a fight needs of a player's record. Zeroed for a stranger. */
struct standing {
    bool pinned;  /* nothing adapts to this player */
    double skill; /* in logits; higher is better */
};

/* The values are the protocol's. */
enum profile_action {
    PROFILE_READ,
    PROFILE_PIN,
    PROFILE_UNPIN,
    PROFILE_RESET,
    PROFILE_ERASE,
};

struct estimate {
    double difficulty;
    double uncertainty; /* one standard deviation of the estimate, not of a single fight */
    double baseline;
    uint64_t fights; /* that the player has on record */
    double logit;    /* of the difficulty */
    double scatter;  /* see adaptive_scatter */
};
