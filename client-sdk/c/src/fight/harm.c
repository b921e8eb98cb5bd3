#include "fight/harm.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "fight/skirmish.h"

#define MAX_HARMS 64
#define MAX_DAMAGE 1e12
#define MAX_SHARE 1e12

/* With no enemy, this attack stands for all that had no room for a name of their own. */
#define OTHER_ATTACKS "other"

struct harm {
    char enemy[NAME_SIZE], attack[NAME_SIZE];
    double damage;
};

struct removed {
    rm_id id;
    char type[NAME_SIZE];
};

bool make_room_for_removed(rm_encounter *fight)
{
    return buffer_reserve(&fight->removed, sizeof(struct removed));
}

void remember_removed(rm_encounter *fight, const struct actor *enemy)
{
    struct removed removed = {.id = enemy->id};
    memcpy(removed.type, enemy->enemy.type, NAME_SIZE);
    buffer_append(&fight->removed, &removed, sizeof removed);
    if (ITEM_COUNT(&fight->removed, removed) > MAX_ENEMIES)
        buffer_consume(&fight->removed, sizeof removed);
}

/* Empty for id 0. NULL, with the last error set, for one that no enemy has or lately had. */
static const char *type_of(rm_encounter *fight, rm_id id)
{
    if (id == 0)
        return "";
    if (!find_enemy(fight, id)) {
        const struct removed *removed = ITEMS(&fight->removed);
        for (size_t i = ITEM_COUNT(&fight->removed, *removed); i-- > 0;)
            if (removed[i].id == id)
                return removed[i].type;
    }
    const struct actor *actor = need_enemy(fight, id);
    return actor ? actor->enemy.type : NULL;
}

static size_t count_harms(const struct injuries *injuries)
{
    return ITEM_COUNT(&injuries->harms, struct harm);
}

static struct harm *find_harm(const struct injuries *injuries, const char *enemy,
                              const char *attack)
{
    struct harm *harms = ITEMS(&injuries->harms);
    for (size_t i = 0; i < count_harms(injuries); i++)
        if (is_same_name(harms[i].enemy, enemy) && is_same_name(harms[i].attack, attack))
            return &harms[i];
    return NULL;
}

static void name_harm(struct harm *harm, const char *enemy, const char *attack)
{
    snprintf(harm->enemy, sizeof harm->enemy, "%s", enemy);
    snprintf(harm->attack, sizeof harm->attack, "%s", attack);
}

/* Of a full list, passing over `others` and any that has been or may be fatal. */
static struct harm *least_harm(const struct injuries *injuries, const struct harm *others)
{
    struct harm *harms = ITEMS(&injuries->harms);
    struct harm *least = NULL;
    for (size_t i = 0; i < MAX_HARMS; i++) {
        bool stays = &harms[i] == others || i + 1 == injuries->suspect || i + 1 == injuries->fatal;
        if (!stays && (!least || harms[i].damage < least->damage))
            least = &harms[i];
    }
    return least;
}

/* An empty entry, or NULL when out of memory. In a full list, the least harm gives up its own. */
static struct harm *make_harm(struct injuries *injuries)
{
    size_t count = count_harms(injuries);
    if (count < MAX_HARMS) {
        const struct harm none = {0};
        bool added = buffer_append(&injuries->harms, &none, sizeof none);
        return added ? (struct harm *)ITEMS(&injuries->harms) + count : NULL;
    }
    struct harm *others = find_harm(injuries, "", OTHER_ATTACKS);
    if (!others) {
        others = least_harm(injuries, NULL);
        name_harm(others, "", OTHER_ATTACKS);
    }
    struct harm *least = least_harm(injuries, others);
    others->damage += least->damage;
    least->damage = 0;
    return least;
}

/* False when out of memory. */
static bool add_blow(struct injuries *injuries, const char *enemy, const char *attack, float damage)
{
    struct harm *harm = find_harm(injuries, enemy, attack);
    if (!harm) {
        if (!(harm = make_harm(injuries)))
            return false;
        name_harm(harm, enemy, attack);
    }
    harm->damage += damage;
    /* Blows that land after the one that took the last of their health did not fell them. */
    if (injuries->recent < injuries->health)
        injuries->suspect = (size_t)(harm - (struct harm *)ITEMS(&injuries->harms)) + 1;
    injuries->recent += damage;
    return true;
}

rm_status rm_player_hurt(rm_encounter *fight, rm_id player, rm_id enemy, const char *attack,
                         float damage)
{
    struct actor *victim = need_player(fight, player);
    const char *type = victim ? type_of(fight, enemy) : NULL;
    if (!type)
        return missing_actor_status(fight);
    rm_client *client = fight->client;
    if (!(damage >= 0 && damage <= MAX_DAMAGE))
        return fail(client, RM_ERROR_INVALID, "damage is %g, and must be from 0 to 1e12", damage);
    if (check_text(client, attack, NAME_SIZE, "the attack's name") != RM_OK)
        return RM_ERROR_INVALID;
    note_blow(fight, find_enemy(fight, enemy), victim);
    if (damage == 0 || !*victim->player.name) /* a guest or an ally has no result */
        return RM_OK;

    /* A daemon refuses such an enemy's spawn, and must not refuse the result for it too. */
    if (text_fault(type, NAME_SIZE))
        type = "";
    bool added = add_blow(&victim->player.injuries, type, attack ? attack : "", damage);
    return added ? RM_OK : fail_for_memory(client);
}

static void blame_fall(struct injuries *injuries, float health)
{
    if (health <= 0 && injuries->suspect != 0)
        injuries->fatal = injuries->suspect;
    /* A game may report a deadly blow a step before the health that it leaves. */
    if (health > 0 && health == injuries->health && injuries->recent >= health)
        return;
    injuries->health = health;
    injuries->recent = 0;
    injuries->suspect = 0;
}

void blame_falls(rm_encounter *fight)
{
    for (size_t i = 0, left = fight->player_count + fight->ally_count; left > 0; i++) {
        struct actor *actor = fight->active[i];
        left -= actor->is_player;
        if (actor->is_player && actor->placed)
            blame_fall(&actor->player.injuries, actor->health);
    }
}

double share_of_health(const struct player *player, double damage)
{
    return fmin(damage / player->traits.max_health, MAX_SHARE);
}

void describe_harm(struct arena *arena, const struct player *player, Pb__PlayerResult *result)
{
    const struct harm *harms = ITEMS(&player->injuries.harms);
    size_t count = count_harms(&player->injuries);
    result->harm = arena_take(arena, count * sizeof(Pb__Harm *));
    for (size_t i = 0; result->harm && i < count; i++) {
        Pb__Harm *harm = NEW(arena, harm);
        if (!harm)
            return;
        harm->enemy = to_send(harms[i].enemy);
        harm->attack = to_send(harms[i].attack);
        harm->damage = share_of_health(player, harms[i].damage);
        harm->fatal = i + 1 == player->injuries.fatal;
        result->harm[result->n_harm++] = harm;
    }
}
