#include "engine/stage/repertoire.h"

#include "engine/numbers.h"

/* Each use earns the candidates this much credit between them, and costs the one used as much. */
#define CREDIT_PER_USE 8192

#define RECENT_BITS 4
#define RECENT_MASK 15U

/* What looking at a line of sight may add to one search for an ally. */
#define MOST_WORK_FOR_AN_ALLY 20000

static float health_share(const struct enemy *enemy)
{
    return enemy->body.health / enemy->stats.max_health;
}

attack_set usable_attacks(const struct stage *stage, const struct enemy *enemy)
{
    unsigned usable = (1U << enemy->type->attack_count) - 1;
    for (int i = 0; enemy->stats.has_conditions && i < enemy->type->attack_count; i++) {
        const struct attack *attack = enemy->type->attacks[i];
        if (!suits_health(attack, health_share(enemy)) ||
            (attack->aims_at != AIM_FOE && stage->revision == 0))
            usable &= ~(1U << i);
    }
    return (attack_set)(usable & ~(unsigned)enemy->reported.disabled);
}

/* Each candidate's credit after one more use. This is smooth weighted round robin. */
static void earn_credit(const struct enemy *enemy, attack_set candidates, int credit[MAX_ATTACKS])
{
    const struct enemy_type *type = enemy->type;
    float total = 0;
    for (int i = 0; i < type->attack_count; i++)
        total += set_has(candidates, i) ? frequency_of(type->attacks[i]) : 0;
    for (int i = 0; i < type->attack_count; i++) {
        float share = set_has(candidates, i) ? frequency_of(type->attacks[i]) / total : 0;
        credit[i] = enemy->variety.credit[i] + (int)ceilf(share * CREDIT_PER_USE);
    }
}

/* 0 for the attack used last, and MAX_ATTACKS for one never used. */
static int uses_ago(const struct enemy *enemy, int attack)
{
    int ago = 0;
    while (ago < MAX_ATTACKS &&
           (enemy->variety.recent >> (ago * RECENT_BITS) & RECENT_MASK) != (unsigned)attack + 1)
        ago++;
    return ago;
}

int next_in_turn(const struct enemy *enemy, attack_set candidates)
{
    assert(candidates != 0);
    int credit[MAX_ATTACKS];
    earn_credit(enemy, candidates, credit);
    int next = -1;
    for (int i = 0; i < enemy->type->attack_count; i++)
        if (set_has(candidates, i) &&
            (next < 0 || credit[i] > credit[next] ||
             (credit[i] == credit[next] && uses_ago(enemy, i) > uses_ago(enemy, next))))
            next = i;
    return next;
}

void note_attack_used(struct enemy *enemy, int attack, attack_set candidates)
{
    struct variety *variety = &enemy->variety;
    if (enemy->type->attack_count == 1)
        return;
    int credit[MAX_ATTACKS];
    int earned = 0;
    earn_credit(enemy, (attack_set)(candidates | 1U << attack), credit);
    for (int i = 0; i < enemy->type->attack_count; i++)
        earned += credit[i] - variety->credit[i];
    for (int i = 0; i < enemy->type->attack_count; i++)
        variety->credit[i] =
            (int16_t)clamp_int(credit[i] - (i == attack ? earned : 0), INT16_MIN, INT16_MAX);

    int place = min_int(uses_ago(enemy, attack), MAX_ATTACKS - 1) * RECENT_BITS;
    uint64_t newer = variety->recent & ((UINT64_C(1) << place) - 1);
    uint64_t older = (uint64_t)variety->recent >> (place + RECENT_BITS) << (place + RECENT_BITS);
    variety->recent = (uint32_t)(older | newer << RECENT_BITS | ((unsigned)attack + 1));
    remember(enemy);
}

bool could_support(const struct stage *stage, const struct enemy *enemy,
                   const struct attack *attack, const struct enemy *ally)
{
    if (attack->aims_at == AIM_SELF)
        return ally == enemy;
    float gap_m = vec2_distance(enemy->body.position, ally->body.position) - enemy->stats.radius_m -
                  ally->stats.radius_m;
    return ally != enemy && !is_down(&ally->body) && reaches(attack, gap_m) &&
           (attack->damage == 0 || health_share(ally) < 1) &&
           ground_can_see(stage->terrain, enemy->body.position, ally->body.position);
}

const struct enemy *find_beneficiary(struct stage *stage, const struct enemy *enemy,
                                     const struct attack *attack)
{
    if (attack->aims_at == AIM_SELF)
        return enemy;
    const struct enemy *worst = NULL;
    stage->work += stage->enemy_count;
    size_t work_limit = stage->work + MOST_WORK_FOR_AN_ALLY;
    FOR_EACH_ENEMY (ally, stage)
        if ((!worst || health_share(ally) < health_share(worst)) && stage->work < work_limit &&
            could_support(stage, enemy, attack, ally))
            worst = ally;
    return worst;
}
