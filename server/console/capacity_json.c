/* The changes are worked back from the player's order, so they add up to it also where a recording
 * has put its own order in the view. */
#include "console/capacity_json.h"

#include "engine/numbers.h"

/* One of a player's two capacities, at each step from the rulebook to their order. */
struct account {
    int stage, starting, steered;
    int least; /* that the engine raises it to */
    int ordered, draining, free;
};

static void add_change(json_t **changes, const char *cause, int amount)
{
    if (amount != 0)
        add_item(changes, json_pack("[si]", cause, amount));
}

static json_t *describe_account(struct account account, enum adjuster adjuster)
{
    static const char *const causes[] = {
        [ADJUSTER_NONE] = "earlier", [ADJUSTER_DDA] = "dda", [ADJUSTER_STEERING] = "steering"};
    int settled = account.ordered - account.draining;
    int raised = max_int(min_int(settled, account.least) - account.steered, 0);
    json_t *changes = json_array();
    add_change(&changes, "skill", account.starting - account.stage);
    add_change(&changes, causes[adjuster], settled - raised - account.starting);
    add_change(&changes, "heaviest", raised);
    add_change(&changes, "draining", account.draining);
    return json_pack("{sI si si so}", "used", (json_int_t)account.ordered - account.free,
                     "capacity", account.ordered, "stage", account.stage, "changes", changes);
}

/* A recording may hold any number. */
static int in_range(int capacity)
{
    return clamp_int(capacity, 0, INT32_MAX / 4);
}

json_t *describe_grid_load(const struct encounter_view *view, const struct player_view *player)
{
    const struct player_order *order = &player->order;
    const struct account account = {
        .stage = view->stage->capacity.grid,
        .starting = player->starting.grid,
        .steered = player->steered.grid,
        .least = view->least_grid,
        .ordered = in_range(order->capacity.grid),
        .draining = in_range(order->draining.grid),
        .free = order->free.grid,
    };
    return describe_account(account, player->adjuster);
}

json_t *describe_attack_load(const struct encounter_view *view, const struct player_view *player)
{
    const struct player_order *order = &player->order;
    const struct account account = {
        .stage = view->stage->capacity.attack,
        .starting = player->starting.attack,
        .steered = player->steered.attack,
        .ordered = in_range(order->capacity.attack),
        .draining = in_range(order->draining.attack),
        .free = order->free.attack,
    };
    return describe_account(account, player->adjuster);
}

json_t *describe_limits(const struct encounter_view *view)
{
    const struct capacities party = view->stage->party_capacity;
    return json_pack("{si si si si}", "partyGrid", party.grid, "partyAttack", party.attack,
                     "attackers", view->max_attackers, "overload", view->overload);
}
