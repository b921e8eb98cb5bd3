// Writes a rulebook from Flare's enemies. A tile is a metre, a body a point, and health a share.
#include "Animation.h"
#include "EntityManager.h"
#include "GameStatePlay.h"
#include "ModManager.h"
#include "PowerManager.h"
#include "Settings.h"
#include "SharedGameResources.h"
#include "SharedResources.h"

// An enemy may list a power for several occasions: `chance` has one for each AI_POWER_*.
inline void write_attack(std::ostream &out, Entity &enemy, PowerID id, std::map<int, int> chance) {
    const Power &power = powers->powers[id];
    const StatBlock &stats = enemy.stats;
    const int melee = chance[stats.AI_POWER_MELEE], ranged = chance[stats.AI_POWER_RANGED];
    const float fps = settings->max_frames_per_sec, near = stats.melee_range;
    const float sight = power.requires_los ? stats.threat_range : stats.threat_range_far;
    const float travel = power.speed * (power.use_hazard ? power.lifespan : power.count);
    const float far = travel ? std::min(sight, travel + power.radius) : stats.threat_range;
    const bool harms = power.use_hazard && power.source_type != Power::SOURCE_TYPE_HERO;
    enemy.setAnimation(power.attack_anim);
    const int frames = power.attack_anim.empty() ? 1 : enemy.activeAnimation->getDuration();
    out << "\n    - {use: " << id << ", duration_s: " << frames / fps
        << ", cooldown_s: " << (frames + power.cooldown) / fps;
    if (!melee && !ranged && chance[stats.AI_POWER_HALF_DEAD])
        out << ", below_health: 0.5";
    if (harms || travel || power.buff_teleport)
        out << ", min_reach_m: " << (melee ? 0 : near) << ", reach_m: " << (ranged ? far : near);
    else
        out << ", aims_at: self";
    out << ", frequency: " << (melee ? melee : ranged ? ranged : 100) << "}";
}

inline void write_enemy(std::ostream &out, Entity &enemy) {
    StatBlock &stats = enemy.stats;
    const float fps = settings->max_frames_per_sec;
    std::map<PowerID, std::map<int, int> > chances;
    for (size_t i = 0; i < stats.powers_ai.size(); i++)
        if (stats.powers_ai[i].type != StatBlock::AI_POWER_BEACON)
            chances[stats.powers_ai[i].id][stats.powers_ai[i].type] = stats.powers_ai[i].chance;
    const char *movement = stats.speed == 0 ? "static" : stats.flying ? "fly" : "walk";
    out << "\n  " << enemy.type_filename << ":\n    health: 1\n    radius_m: 0\n    grid_weight: 2"
        << "\n    class: " << (stats.chance_flee > 0 ? "ranged" : "melee")
        << "\n    movement: " << movement << "\n    speed_mps: " << stats.speed * fps
        << "\n    recovery_s: " << stats.cooldown.getDuration() / fps
        << (chances.empty() ? "" : "\n    attacks:");
    for (; !chances.empty(); chances.erase(chances.begin()))
        write_attack(out, enemy, chances.begin()->first, chances.begin()->second);
}

// Flare itself decides when a chase ends, and how hard the game is.
inline void write_rulebook(std::ostream &out) {
    const GameStatePlay game; // loads the powers
    out << "stages: {default: {policy: lively, grid_capacity: 6, give_up: never, dda: false}}"
        << "\nattacks:";
    for (PowerID id = 1; id <= powers->powers.rbegin()->first; id++)
        out << "\n  " << id << ":";
    out << "\nenemies:";
    const std::vector<std::string> files = mods->list("enemies", !ModManager::LIST_FULL_PATHS);
    for (size_t i = 0; i < files.size(); i++)
        write_enemy(out, *entitym->getEntityPrototype(files[i]));
}
