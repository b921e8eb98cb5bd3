#include "console/turn_json.h"

#include <string.h>

#include "wire/explanation.h"

/* For its colour. */
static enum role role_in_turn(const struct enemy_view *enemy)
{
    if (enemy->health <= 0)
        return ROLE_IDLE;
    if (enemy->turn.blows > 0)
        return ROLE_ATTACK;
    return enemy->turn.steps > 0 ? ROLE_PURSUE : ROLE_WAIT;
}

/* In the words of rm_explain, less the role that they begin with. */
static json_t *describe_state(const struct enemy_view *enemy)
{
    const struct enemy_order *order = &enemy->order;
    struct circumstances circumstances = {.reason = REASON_BRAIN,
                                          .brain = order->directions.state,
                                          .victim = order->directions.victim};
    if (enemy->health <= 0)
        circumstances = (struct circumstances){.reason = REASON_DOWN};
    else if (order->reason == REASON_STUNNED)
        circumstances.reason = REASON_STUNNED;
    else if (order->directions.state == BRAIN_NONE)
        return json_string("");
    char words[256];
    explain_order(&circumstances, words, sizeof words);
    return json_string(words + strcspn(words, " ") + 1);
}

static json_t *describe_turn(const struct enemy_view *enemy)
{
    const struct turn_view *turn = &enemy->turn;
    if (turn->frame == 0)
        return json_null();
    json_t *attacks = json_array();
    for (int i = 0; i < enemy->type->attack_count; i++)
        if (set_has(turn->attacks, i))
            add_item(&attacks, json_string(enemy->type->attacks[i]->name));
    return json_pack("{sI si si si so}", "frame", (json_int_t)turn->frame, "rank", turn->rank,
                     "steps", turn->steps, "blows", turn->blows, "attacks", attacks);
}

void show_turn(json_t **json, const struct enemy_view *enemy)
{
    add_member(json, "role", json_integer(role_in_turn(enemy)));
    add_member(json, "why", describe_state(enemy));
    add_member(json, "target", json_integer(enemy->turn.target));
    add_member(json, "place", json_null());
    add_member(json, "route", json_array());
    add_member(json, "turn", describe_turn(enemy));
}
