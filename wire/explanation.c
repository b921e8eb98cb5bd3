#include "wire/explanation.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "orders.pb-c.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static const char *const roles[] = {
    [PB__ROLE__ROLE_IDLE] = "idle",         [PB__ROLE__ROLE_PURSUE] = "pursuing",
    [PB__ROLE__ROLE_WAIT] = "waiting",      [PB__ROLE__ROLE_ATTACK] = "attacking",
    [PB__ROLE__ROLE_RETURN] = "going home", [PB__ROLE__ROLE_ROAM] = "roaming",
};

/* The reasons that need no numbers. */
static const char *const reasons[] = {
    [PB__REASON__REASON_NO_REQUEST] = "not asked to fight",
    [PB__REASON__REASON_NO_TARGET] = "no player to go for",
    [PB__REASON__REASON_DOWN] = "down",
    [PB__REASON__REASON_STUNNED] = "stunned",
    [PB__REASON__REASON_OUT_OF_RANGE] = "outside the pursuit ring",
    [PB__REASON__REASON_GAVE_UP] = "gave up the chase",
    [PB__REASON__REASON_CROWDED_OUT] = "no room in the buffer ring",
    [PB__REASON__REASON_LEASHED] = "the player is too far from its home",
    [PB__REASON__REASON_TOO_FAR] = "too far away to ask for the right",
    [PB__REASON__REASON_OTHER_LEVEL] = "too far above or below its target for melee",
    [PB__REASON__REASON_UNREACHABLE] = "has no way to its target",
    [PB__REASON__REASON_ONLY_PURSUING] = "asked only to pursue",
    [PB__REASON__REASON_MELEE_ONLY] = "this policy allows melee only",
    [PB__REASON__REASON_RING_FULL] = "no free slot to attack from",
    [PB__REASON__REASON_ATTACKERS_FULL] = "as many attack as the stage allows",
    [PB__REASON__REASON_HANDING_OVER] = "handing its right back",
    [PB__REASON__REASON_NO_SIGHT] = "a wall hides its target",
    [PB__REASON__REASON_OUT_OF_REACH] = "cannot move, and no attack would land from here",
    [PB__REASON__REASON_NO_ATTACK] = "has no attack that it may use on a foe now",
};

static const char *const brain_states[] = {
    [PB__BRAIN_STATE__BRAIN_STATE_NONE] = "about its own business",
    [PB__BRAIN_STATE__BRAIN_STATE_READINESS] = "on patrol",
    [PB__BRAIN_STATE__BRAIN_STATE_AGGRESSION] = "closing in for melee",
    [PB__BRAIN_STATE__BRAIN_STATE_APPROACH] = "fighting from a distance",
    [PB__BRAIN_STATE__BRAIN_STATE_RAGE] = "in a rage",
    [PB__BRAIN_STATE__BRAIN_STATE_RETREAT] = "retreating to cover",
    [PB__BRAIN_STATE__BRAIN_STATE_RESTORATION] = "resting to heal",
};

struct words {
    char *text;
    size_t size;
};

__attribute__((format(printf, 2, 3))) static void say(struct words words, const char *format, ...)
{
    size_t length = strlen(words.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text + length, words.size - length, format, arguments);
    va_end(arguments);
}

static void say_place_in_line(struct words words, uint32_t place)
{
    static const char *const ordinals[] = {"first", "second",  "third",  "fourth", "fifth",
                                           "sixth", "seventh", "eighth", "ninth",  "tenth"};
    if (place <= COUNT_OF(ordinals))
        say(words, "; %s in line", ordinals[place - 1]);
    else
        say(words, "; number %u in line", place);
}

static void say_timing(struct words words, const struct circumstances *enemy)
{
    if (enemy->wait_ms > 0)
        say(words, " in %" PRId64 " ms", enemy->wait_ms);
    else if (enemy->too_near)
        say(words, " once it has backed off");
    else
        say(words, "%s", enemy->aims_at == PB__AIM__AIM_SELF ? " now" : " once in reach");
    if (enemy->min_reach_m > 0)
        say(words, ", from no nearer than %.4g m", enemy->min_reach_m);
}

static void say_attack(struct words words, const struct circumstances *enemy)
{
    if (!enemy->swing && !enemy->next_attack) {
        say(words, "%s",
            enemy->awaits_ticket ? "awaiting its next ticket"
                                 : "no attack is ready or in reach yet");
        if (enemy->lingering > 0)
            say(words, "; lingering attacks take %d attack capacity", enemy->lingering);
        return;
    }
    if (enemy->swing && enemy->is_reported) {
        say(words, "using %s, which the game began", enemy->swing);
        return;
    }
    if (enemy->swing)
        say(words, "%s %s", enemy->aims_at == PB__AIM__AIM_FOE ? "swinging" : "using",
            enemy->swing);
    else
        say(words, "%s", enemy->next_attack);
    if (enemy->aims_at == PB__AIM__AIM_SELF)
        say(words, " on itself");
    else if (enemy->aims_at != PB__AIM__AIM_FOE && enemy->beneficiary != 0)
        say(words, " on enemy %u", enemy->beneficiary);
    if (!enemy->swing)
        say_timing(words, enemy);
}

static void say_brain(struct words words, const struct circumstances *enemy)
{
    if (enemy->brain < COUNT_OF(brain_states))
        say(words, "%s", brain_states[enemy->brain]);
    else
        say(words, "brain state %zu", enemy->brain);
    if (enemy->victim != 0)
        say(words, ", turning on enemy %u", enemy->victim);
}

static void say_reason(struct words words, const struct circumstances *enemy)
{
    int32_t weight = enemy->grid_weight;
    int32_t free = enemy->grid_free > 0 ? enemy->grid_free : 0;

    switch (enemy->reason) {
    case PB__REASON__REASON_GRID_FULL:
        say(words, "needs %d grid capacity, %d free", weight, free);
        break;
    case PB__REASON__REASON_BEHIND_IN_LINE:
        say(words, "needs %d grid capacity, %d free but kept for those ahead", weight, free);
        break;
    case PB__REASON__REASON_PARTY_FULL:
        say(words, "needs %d grid capacity, more than the party has free", weight);
        break;
    case PB__REASON__REASON_TOO_HEAVY:
        say(words, "needs %d grid capacity, more than %s", weight,
            weight > enemy->grid_capacity ? "its target has" : "the party has");
        break;
    case PB__REASON__REASON_GRANTED:
    case PB__REASON__REASON_OVERLOAD:
        say_attack(words, enemy);
        if (enemy->reason == PB__REASON__REASON_OVERLOAD)
            say(words, "; let in over capacity");
        break;
    case PB__REASON__REASON_BRAIN:
        say_brain(words, enemy);
        break;
    default:
        if (enemy->reason < COUNT_OF(reasons))
            say(words, "%s", reasons[enemy->reason]);
        else
            say(words, "reason %zu", enemy->reason);
    }
}

static void say_asides(struct words words, const struct circumstances *enemy)
{
    bool holds_right =
        enemy->reason == PB__REASON__REASON_GRANTED || enemy->reason == PB__REASON__REASON_OVERLOAD;
    bool needs_no_right = enemy->aims_at != PB__AIM__AIM_FOE || enemy->is_reported;
    if (!holds_right && needs_no_right && (enemy->swing || enemy->next_attack)) {
        say(words, "; ");
        say_attack(words, enemy);
    }
    if (enemy->resting_after)
        say(words, "; resting after %s", enemy->resting_after);
    if (enemy->ally != 0)
        say(words, "; going for ally %u of player %u", enemy->ally, enemy->ally_owner);
    if (enemy->declined)
        say(words, "; %s is declined for %" PRId64 " ms more", enemy->declined, enemy->declined_ms);
    if (enemy->disabled && enemy->disabled_count > 1)
        say(words, "; %s and %zu more are disabled", enemy->disabled, enemy->disabled_count - 1);
    else if (enemy->disabled)
        say(words, "; %s is disabled", enemy->disabled);
}

void explain_order(const struct circumstances *enemy, char *text, size_t size)
{
    struct words words = {text, size};
    snprintf(text, size, "%s: ", enemy->role < COUNT_OF(roles) ? roles[enemy->role] : "busy");
    say_reason(words, enemy);
    if (enemy->in_line > 0)
        say_place_in_line(words, enemy->in_line);
    if (enemy->brain != PB__BRAIN_STATE__BRAIN_STATE_NONE &&
        enemy->reason != PB__REASON__REASON_BRAIN) {
        say(words, "; ");
        say_brain(words, enemy);
    }
    say_asides(words, enemy);
    if (enemy->pace == PB__PACE__PACE_STAND)
        say(words, "; holding its ground");
    else if (enemy->halted)
        say(words, "; halted until a way is found");
}
