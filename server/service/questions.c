/* Predict, Generate and Profile: asking after what the store knows. */
#include <math.h>
#include <stdlib.h>

#include "engine/difficulty/pressure.h"
#include "engine/difficulty/setting.h"
#include "engine/difficulty/wipe.h"
#include "service/wishes.h"

/* What Predict and Generate both say of a fight. */
struct asked {
    char *const *players;
    Pb__Member *const *members;
    size_t player_count, member_count;
    double party;
    const char *stage;
    uint32_t revision;
};

#define ASKED_IN(message)                                                         \
    ((struct asked){(message)->players, (message)->members, (message)->n_players, \
                    (message)->n_members, (message)->party, (message)->stage,     \
                    (message)->revision})

static bool read_strengths(struct call *call, struct fight_result *fight, double party)
{
    bool any_stated = false;
    for (size_t i = 0; i < fight->party_size; i++)
        any_stated |= fight->players[i].strength > 0;
    if (any_stated)
        party = 0;
    for (size_t i = 0; any_stated && i < fight->party_size; i++) {
        if (fight->players[i].strength == 0)
            fight->players[i].strength = 1;
        party += fight->players[i].strength;
    }
    return check_party(&call->refusal, party, &fight->party);
}

static bool read_party(struct call *call, struct fight_result *fight, struct asked asked)
{
    for (size_t i = 0; i < asked.player_count; i++)
        if (!add_player(call, fight, asked.players[i]) || !check_reach(call, "", asked.players[i]))
            return refuse_within(&call->refusal, "players", i);
    if (asked.member_count > MAX_PLAYERS)
        return REFUSE(&call->refusal, FULL, "members", "a fight has at most %d players",
                      MAX_PLAYERS);
    for (size_t i = 0; i < asked.member_count; i++)
        if (!read_member(&call->refusal, asked.members[i], &fight->players[i]))
            return refuse_within(&call->refusal, "members", i);
    fight->party_size = asked.member_count;
    fight->party_size = party_size_of(fight);
    for (size_t i = 0; i < fight->party_size; i++)
        if (fight->players[i].context.start_health == 0)
            fight->players[i].context.start_health = 1;
    return read_strengths(call, fight, asked.party);
}

static bool read_stage(struct call *call, struct fight_result *fight, const char *name)
{
    name_copy(fight->stage, sizeof fight->stage, name);
    return check_name_if_given(&call->refusal, "stage", name, NAME_SIZE) &&
           (rulebook_stage(call->service->rules, name) ||
            REFUSE(&call->refusal, UNKNOWN_NAME, "stage", "the rulebook has no stage \"%s\"",
                   name));
}

static bool read_question(struct call *call, struct pending_job *pending, struct asked asked)
{
    struct job *job = &pending->job;
    pending->revision = asked.revision;
    job->fight.ignores_setting = asked.revision == 0 && !*asked.stage && asked.member_count == 0;
    if (!read_party(call, &job->fight, asked) || !read_stage(call, &job->fight, asked.stage))
        return false;
    job->estimates = calloc(job->fight.party_size, sizeof *job->estimates);
    return job->estimates || refuse_for_memory(&call->refusal);
}

bool handle_predict(struct call *call, const Pb__Predict *predict)
{
    const struct rulebook *rules = call->service->rules;
    struct pending_job *pending = pending_new(call, JOB_PREDICT);
    if (!pending)
        return false;
    struct fight_result *fight = &pending->job.fight;
    bool well_formed =
        read_question(call, pending, ASKED_IN(predict)) &&
        check_group(&call->refusal, "enemies", predict->enemies, rules, &fight->enemies);
    if (well_formed)
        allow_for_setting(&rules->difficulty.baseline, fight);
    return pending_send_if(call, well_formed, pending);
}

bool read_generate(struct call *call, const Pb__Generate *generate, struct pending_job *pending)
{
    return read_question(call, pending, ASKED_IN(generate)) &&
           read_wish(call, generate, &pending->job);
}

bool handle_generate(struct call *call, const Pb__Generate *generate)
{
    struct pending_job *pending = pending_new(call, JOB_GENERATE);
    return pending && pending_send_if(call, read_generate(call, generate, pending), pending);
}

bool handle_profile(struct call *call, const Pb__Profile *profile)
{
    static const enum clearance needed[] = {
        [PROFILE_READ] = CLEARANCE_PLAYER,  [PROFILE_PIN] = CLEARANCE_SERVER,
        [PROFILE_UNPIN] = CLEARANCE_SERVER, [PROFILE_RESET] = CLEARANCE_ADMIN,
        [PROFILE_ERASE] = CLEARANCE_ADMIN,
    };
    if (!check_range(&call->refusal, "action", (int)profile->action, PROFILE_READ, PROFILE_ERASE) ||
        !check_name(&call->refusal, "player", profile->player, LABEL_SIZE) ||
        !require_clearance(call, needed[profile->action], "action") ||
        !check_reach(call, "player", profile->player))
        return false;
    struct pending_job *pending = pending_new(call, JOB_PROFILE);
    if (!pending)
        return false;
    pending->job.action = (enum profile_action)profile->action;
    return pending_send_if(call, add_player(call, &pending->job.fight, profile->player), pending);
}

static double wipe_chance_in(const struct job *job)
{
    return wipe_chance(&job->rules->difficulty.baseline.wipe, &job->fight, job->estimates);
}

struct encoded_estimate {
    Pb__Estimate message;
    Pb__PlayerEstimate players[MAX_PLAYERS];
    Pb__PlayerEstimate *list[MAX_PLAYERS];
};

static Pb__Estimate *encode_estimate(struct encoded_estimate *room,
                                     const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    struct estimate party = estimate_for_party(job->estimates, job->fight.party_size);
    Pb__Estimate *encoded = &room->message;
    pb__estimate__init(encoded);
    encoded->difficulty = party.difficulty;
    encoded->uncertainty = party.uncertainty;
    encoded->baseline = party.baseline;
    encoded->fights = party.fights;
    if (pending->revision == 0)
        return encoded;
    encoded->wipe_chance = wipe_chance_in(job);
    encoded->players = room->list;
    for (size_t i = 0; i < job->fight.party_size; i++) {
        pb__player_estimate__init(room->list[encoded->n_players++] = &room->players[i]);
        room->players[i].difficulty = job->estimates[i].difficulty;
        room->players[i].uncertainty = job->estimates[i].uncertainty;
    }
    return encoded;
}

bool send_estimate(const struct pending_job *pending)
{
    struct encoded_estimate room;
    send_reply(pending->connection, pending->request_id,
               &REPLY(ESTIMATE, estimate, encode_estimate(&room, pending)));
    return true;
}

static bool is_on_target(const struct job *job)
{
    const struct generate_request *request = &job->request;
    double aimed = aimed_difficulty(request, job->estimates, job->fight.party_size);
    return fabs(aimed - request->target) <= job->rules->difficulty.tolerance &&
           (request->max_wipe_chance == 0 || wipe_chance_in(job) <= request->max_wipe_chance);
}

bool send_generated(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    const struct group *group = &job->fight.enemies;
    char obstacle[OBSTACLE_SIZE];
    if (job->shortfall.kind == SHORTFALL_NO_GROUP) {
        struct refusal why = {0};
        describe_obstacle(obstacle, job, false);
        REFUSE(&why, INVALID, "template_name", "%s", obstacle);
        send_refusal(pending->connection, pending->request_id, &why);
        return true;
    }
    char *spawns[MAX_GENERATED];
    uint32_t levels[MAX_GENERATED];
    struct encoded_estimate room;
    Pb__Generated generated = PB__GENERATED__INIT;
    generated.enemies = group_text(group);
    if (!generated.enemies)
        return false;
    generated.spawns = spawns;
    generated.estimate = encode_estimate(&room, pending);
    generated.target = job->request.target;
    generated.on_target = is_on_target(job);
    for (size_t i = 0; i < group->kinds; i++) {
        for (uint32_t n = 0; n < group->members[i].count; n++) {
            levels[generated.n_spawns] = group->members[i].level;
            spawns[generated.n_spawns++] = group->members[i].name;
        }
    }
    if (pending->revision > 0) {
        describe_obstacle(obstacle, job, generated.on_target);
        generated.obstacle = obstacle;
        generated.levels = levels;
        generated.n_levels = generated.n_spawns;
    }

    Pb__Point points[MAX_GENERATED];
    Pb__Point *list[MAX_GENERATED];
    generated.points = list;
    for (size_t i = 0; i < job->placement.point_count; i++) {
        pb__point__init(list[generated.n_points++] = &points[i]);
        points[i].x = job->placement.points[i].x;
        points[i].y = job->placement.points[i].y;
    }
    send_reply(pending->connection, pending->request_id, &REPLY(GENERATED, generated, &generated));
    free(generated.enemies);
    return true;
}

bool send_profile(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    const struct knowledge *knowledge = &job->knowledge;
    const struct standing standing = {knowledge->pinned, knowledge->ability.skill};
    struct capacities capacity =
        starting_capacities(job->rules, rulebook_stage(job->rules, DEFAULT_STAGE), standing);

    Pb__PlayerProfile profile = PB__PLAYER_PROFILE__INIT;
    profile.player = job->fight.players[0].name;
    profile.known = job->player_known;
    profile.pinned = knowledge->pinned;
    profile.fights = knowledge->fights;
    profile.skill = knowledge->ability.skill;
    profile.skill_uncertainty = sqrt(knowledge->ability.skill_variance);
    profile.form = knowledge->ability.form;
    profile.grid_capacity = (uint32_t)capacity.grid;
    profile.attack_capacity = (uint32_t)capacity.attack;
    profile.bot_strength =
        bots_strength_for(job->rules->difficulty.learner == LEARNER_STATIC ? 0 : standing.skill);

    struct arena arena = {0};
    profile.edges = arena_take(&arena, knowledge->edge_count * sizeof(Pb__Edge *));
    for (size_t i = 0; i < knowledge->edge_count && arena.failure == ARENA_FINE; i++) {
        Pb__Edge *edge = profile.edges[profile.n_edges++] =
            arena_message(&arena, &pb__edge__descriptor);
        if (edge) {
            edge->enemy = knowledge->edges[i].name;
            edge->edge = knowledge->edges[i].mean;
        }
    }
    bool whole = arena.failure == ARENA_FINE;
    if (whole)
        send_reply(pending->connection, pending->request_id, &REPLY(PROFILE, profile, &profile));
    arena_free(&arena);
    return whole;
}
