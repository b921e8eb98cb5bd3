/* An encounter's insides, and the calls between its files. */
#pragma once

#include "engine/brain/brain.h"
#include "engine/encounter.h"
#include "engine/encounter/beds.h"
#include "engine/encounter/navigator.h"
#include "engine/pacing_curve.h"
#include "engine/stage/director.h"
#include "engine/stage/events.h"
#include "engine/stage/roster.h"
#include "engine/view.h"

struct encounter {
    struct rulebook *rules;
    struct stage stage;
    enum policy policy;
    bool chose_policy; /* rather than taking the stage's */
    bool fixed, turn_based;
    bool has_agents; /* some enemy has had a map or a brain */
    struct brains brains;
    struct director director;
    struct navigator *navigator; /* with the terrain; NULL on open ground */
    struct beds *beds;           /* NULL unless it is continuous */
    struct pacing_curve *curve;  /* likewise */
    struct group fought;         /* every enemy that has spawned */
    game_ms duration_ms;
    game_ms resumed_at, resumed_after_ms; /* only for encounter_origin */
};

/* One block, even on open ground. A lone agent is so small that glibc would put off merging each
 * freed one, and then hold up the loop to merge them all. */
struct agent_and_path {
    struct agent agent;
    struct path path;
    struct turn_view last_turn; /* only for the view */
};

static inline struct turn_view *last_turn_of(const struct enemy *enemy)
{
    return &((struct agent_and_path *)enemy->agent)->last_turn;
}

/* One definition or frame, while it is checked and applied. A call that takes one returns false
 * with the refusal filled in. */
struct input {
    struct encounter *encounter;
    struct stage *stage;
    struct refusal *refusal;
    struct skipped *skipped;
    bool resuming; /* a fight that may use what a reload has retired */
    int joins, allies, spawns, threats_to_all;
    size_t turn_count;
    uint32_t turns[MAX_TURNS]; /* the enemies for which the frame asks */
};

/* roster.c */
bool apply_join(struct input *input, const struct entrant *entrant);
bool apply_ally(struct input *input, const struct event *event);
bool apply_spawn(struct input *input, const struct event *event);
bool apply_remove(struct input *input, uint32_t id, struct enemy *enemy); /* or NULL */
bool give_agent(struct encounter *encounter, struct enemy *enemy);
void free_agent(struct agent *agent);

/* True if the missing actor has only just left, which is an ordinary race. */
bool excuse_absence(struct refusal *refusal, const struct stage *stage, const char *field,
                    uint32_t id, const char *kind);

/* events.c */
bool apply_event(struct input *input, const struct event *event);

/* columns.c */
bool check_columns(struct refusal *refusal, const struct frame *frame);
void apply_columns(struct encounter *encounter, const struct frame *frame, struct skipped *skipped,
                   struct refusal *refusal);

/* footprint.c. Starts to fetch what the frame will read, once it has begun. */
void prefetch_for_frame(const struct encounter *encounter, const struct frame *frame);

/* frame.c. A frame's events and columns are applied between these two. */
void begin_frame(struct encounter *encounter, game_ms now, uint32_t acknowledged, bool interim);
void decide_frame(struct encounter *encounter);

/* sleep.c. These two give NULL unless the encounter has a sleeper with the id. */
struct bed *find_sleeper(const struct encounter *encounter, uint32_t id);
struct enemy *wake_by_id(struct encounter *encounter, uint32_t id);

/* The rest need beds. In a survey, the first comes just after begin_frame, and the second after
 * the columns. */
void let_enemies_sleep(struct encounter *encounter);
void wake_the_disturbed(struct encounter *encounter);
void wake_all(struct encounter *encounter);
void wake_those_who_know(struct encounter *encounter, const struct target *leaver);
void wake_within_earshot(struct encounter *encounter, const struct enemy *caller);

/* view.c */
void note_turn(const struct stage *stage, struct enemy *enemy, const struct turn *turn,
               size_t rank);

/* orders.c */
void describe_order(const struct stage *stage, const struct enemy *enemy,
                    struct enemy_order *order);
void collect_orders(struct encounter *encounter, struct orders *orders);

/* resume.c and memory.c */
bool apply_resume(struct input *input, const struct resume *resume);
bool apply_memory(struct input *input, const struct memory *memory);
void add_memory(const struct stage *stage, struct enemy *enemy, struct target *target,
                struct orders *orders);
void add_director_memory(struct encounter *encounter, struct orders *orders);

/* reload.c. It comes just after begin_frame. If allocation fails, the old rules stay. */
void adopt_rules(struct encounter *encounter, struct rulebook *rules);
