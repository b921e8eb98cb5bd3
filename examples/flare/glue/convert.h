// Writes a rulebook from Flare's enemies. A tile is a metre, a body a point, and health a share.
#include "Animation.h"
#include "EntityManager.h"
#include "GameStatePlay.h"
#include "ModManager.h"
#include "PowerManager.h"
#include "Settings.h"
#include "SharedGameResources.h"
#include "SharedResources.h"

// An enemy may list a power for several occasions, each a StatBlock::AI_POWER_* with a chance.
typedef std::map<int, int> Chances;

inline void write_attack(std::ostream &out, Entity &enemy, PowerID id, Chances on, int &attacks)
{
    const Power &power = powers->powers[id];
    const int melee = on[StatBlock::AI_POWER_MELEE], ranged = on[StatBlock::AI_POWER_RANGED];
    const float fps = settings->max_frames_per_sec, near = enemy.stats.melee_range;
    const float travel = power.speed * (power.use_hazard ? power.lifespan : power.count);
    const float far = std::min(enemy.stats.threat_range, travel ? travel + power.radius : INFINITY);
    const bool harms = power.use_hazard && power.source_type != Power::SOURCE_TYPE_HERO;
    enemy.setAnimation(power.attack_anim);
    const int frames = power.attack_anim.empty() ? 1 : enemy.activeAnimation->getDuration();
    out << "\n    - {use: " << id << ", duration_s: " << frames / fps
        << ", cooldown_s: " << (frames + power.cooldown) / fps
        << ", frequency: " << (melee ? melee : ranged ? ranged : 100);
    if (melee + ranged == 0 && on[StatBlock::AI_POWER_HALF_DEAD])
        out << ", below_health: 0.5";
    if (harms || travel || power.buff_teleport)
        out << ", weight: " << (attacks++ ? 2 : 0) << ", lingers_s: " << (travel ? power.lifespan / fps : 0)
            << ", min_reach_m: " << (melee ? 0 : near) << ", reach_m: " << (ranged ? far : near)
            << "}";
    else
        out << ", aims_at: self, damage: 0}";
}

inline void write_enemy(std::ostream &out, Entity &enemy)
{
    const StatBlock &stats = enemy.stats;
    const float fps = settings->max_frames_per_sec;
    std::map<PowerID, Chances> all;
    for (size_t i = 0; i < stats.powers_ai.size(); i++)
        if (stats.powers_ai[i].type != StatBlock::AI_POWER_BEACON)
            all[stats.powers_ai[i].id][stats.powers_ai[i].type] = stats.powers_ai[i].chance;
    const char *movement = stats.speed == 0 ? "static" : stats.flying ? "fly" : "walk";
    out << "\n  " << enemy.type_filename << ":\n    health: 1\n    radius_m: 0\n    grid_weight: 2"
        << "\n    class: " << (stats.chance_flee > 0 ? "ranged" : "melee")
        << "\n    movement: " << movement << "\n    speed_mps: " << stats.speed * fps
        << "\n    recovery_s: " << enemy.stats.cooldown.getDuration() / fps
        << (all.empty() ? "" : "\n    attacks:");
    int attacks = 0; // the first is plain, and the others are skills
    for (std::map<PowerID, Chances>::iterator it = all.begin(); it != all.end(); ++it)
        write_attack(out, enemy, it->first, it->second, attacks);
}

// Flare itself decides when a chase ends, and how hard the game is. Returns an exit status.
inline int write_rulebook(const char *path)
{
    const GameStatePlay game; // loads the powers
    std::ofstream out(path);
    out << "stages: {default: {policy: lively, grid_capacity: 6, give_up: never, dda: false}}";
    out << "\nattacks:";
    for (PowerID id = 1; id <= powers->powers.rbegin()->first; id++)
        out << "\n  " << id << ":";
    out << "\nenemies:";
    const std::vector<std::string> files = mods->list("enemies", !ModManager::LIST_FULL_PATHS);
    for (size_t i = 0; i < files.size(); i++)
        write_enemy(out, *entitym->getEntityPrototype(files[i]));
    return (out << std::endl).fail();
}
