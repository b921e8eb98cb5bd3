/* The attacks of a turn, by the state-machine paper's checks: alive, points, range, cover. */
#include "engine/brain/brain.h"
#include "engine/brain/trail.h"
#include "engine/numbers.h"
#include "engine/stage/repertoire.h"

/* What an enemy could do from where it has stopped: one blow for each attack in the set. */
struct options {
    attack_set attacks;
    struct blow blows[MAX_ATTACKS];
};

/* The paper adds the weapon's accuracy and the attack's, and takes off the target's dodge. */
static float chance_to_hit(const struct enemy *enemy, const struct attack *attack, float dodge,
                           enum cover cover)
{
    float chance = clamp_float(enemy->type->brain.hit_chance + attack->accuracy - dodge, 0, 1);
    return cover == COVER_PARTIAL ? chance / 2 : chance;
}

static void add_strikes(struct options *options, const struct scout *scout)
{
    const struct stage *stage = scout->stage;
    const struct enemy *enemy = scout->enemy;
    attack_set in_range = 0;
    FOR_EACH_ATTACK (i, attacks_aimed_at(stage, enemy, AIM_FOE))
        if (reaches(enemy->type->attacks[i], gap_from(scout, enemy->body.position)))
            set_add(&in_range, i);
    enum cover cover =
        in_range ? ground_cover(stage->terrain, enemy->body.position, scout->target) : COVER_FULL;
    if (cover == COVER_FULL)
        return;

    uint32_t victim = enemy->agent->mind.victim;
    float dodge = victim ? 0 : stage->targets[enemy->wants.quarry].dodge;
    options->attacks |= in_range;
    FOR_EACH_ATTACK (i, in_range) {
        const struct attack *attack = enemy->type->attacks[i];
        options->blows[i] = (struct blow){
            .attack = attack,
            .target = victim ? victim : id_of(stage, enemy->wants.quarry),
            .hit_chance = chance_to_hit(enemy, attack, dodge, cover),
            .damage = attack->damage * enemy->stats.damage_factor * brain_modifiers(enemy).damage,
        };
    }
}

static void add_support(struct options *options, struct stage *stage, const struct enemy *enemy,
                        size_t most_work)
{
    size_t work_limit = stage->work + most_work;
    FOR_EACH_ATTACK (i, attacks_aimed_at(stage, enemy, AIM_ALLY) |
                            attacks_aimed_at(stage, enemy, AIM_SELF)) {
        const struct attack *attack = enemy->type->attacks[i];
        const struct enemy *helped =
            stage->work < work_limit ? find_beneficiary(stage, enemy, attack) : NULL;
        if (!helped)
            continue;
        set_add(&options->attacks, i);
        options->blows[i] =
            (struct blow){attack, helped->id, 1, attack->damage * enemy->stats.damage_factor};
    }
}

static int heaviest_of(attack_set attacks)
{
    return __builtin_ctz(attacks);
}

void strike_blows(const struct scout *scout, struct enemy *enemy, size_t most_work,
                  struct turn *turn)
{
    struct options options = {0};
    int cost = enemy->type->brain.attack_cost;
    if (turn->points_left < cost)
        return;
    if (!has_lost_quarry(&enemy->agent->mind) || enemy->agent->mind.victim != 0)
        add_strikes(&options, scout);
    add_support(&options, scout->stage, enemy, most_work);

    bool takes_turns = chooses_by_distance(scout->stage, enemy);
    for (; options.attacks != 0 && turn->points_left >= cost; turn->points_left -= cost) {
        int chosen =
            takes_turns ? next_in_turn(enemy, options.attacks) : heaviest_of(options.attacks);
        if (takes_turns)
            note_attack_used(enemy, chosen, options.attacks);
        turn->blows[turn->blow_count++] = options.blows[chosen];
        const struct attack *attack = enemy->type->attacks[chosen];
        if (is_skill(attack) || attack->aims_at != AIM_FOE) /* once a turn */
            options.attacks &= (attack_set) ~(1U << chosen);
    }
}
