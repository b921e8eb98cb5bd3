// Tells Ringmaster what happens on the map, and has Flare's enemies follow its orders.
#include "Avatar.h"
#include "MapRenderer.h"
#include "MessageEngine.h"
#include "convert.h"
#include <ringmaster.h>

extern struct Director {
    struct Actor {
        rm_id id; // 0 while it has no part in the fight
        bool friendly;
        const StatBlock::AIPower *swing;
    };
    static const rm_id HERO = 1;
    rm_client *client;
    rm_encounter *fight; // one for each visit to a map
    std::map<const StatBlock *, Actor> actors;
    std::vector<const StatBlock *> bodies; // by id
    int64_t frame;

    void connect(const char *address) {
        rm_options options = RM_INIT(rm_options);
        options.frame_interval_ms = 100;
        client = rm_connect(address, &options);
    }

    // By MapCollision::BLOCKS_*. The later ones are floor that is marked, or has someone on it.
    static rm_ground ground_at(int x, int y) {
        const rm_ground grounds[] = {RM_FLOOR, RM_WALL, RM_WATER, RM_WALL, RM_WATER, RM_FLOOR};
        return grounds[std::min<int>(mapr->collider.colmap[x][y], MapCollision::MAP_ONLY)];
    }

    void enter_map() {
        std::vector<uint8_t> cells;
        for (int i = 0; i < mapr->w * mapr->h; i++)
            cells.push_back(ground_at(i % mapr->w, i / mapr->w));
        const rm_map map = {sizeof map, NULL, &cells[0], mapr->w, mapr->h, 1, {0, 0, 0}};
        rm_encounter_options options = {sizeof options, NULL, NULL, false, false, &map, 0, NULL};
        options.seed = rand();
        rm_close(fight, RM_ABANDONED);
        fight = rm_open(client, &options);
        rm_add_player(fight, HERO, NULL, 1);
        actors.clear();
        actors[&pc->stats].id = HERO;
        bodies.assign(HERO + 1, &pc->stats);
    }

    void change_tile(int x, int y) {
        const rm_vec3 centre = {x + 0.5F, y + 0.5F, 0};
        rm_set_ground(fight, centre, ground_at(x, y));
    }

    // A charm turns an enemy into a pet and back, and each time it joins as someone new.
    void report(const StatBlock &stats, const std::string &type) {
        Actor &actor = actors[&stats];
        const rm_vec3 at = {stats.pos.x, stats.pos.y, 0};
        const rm_ally pet = {sizeof pet, HERO, 1, 0, 0};
        if (actor.id > HERO && (!stats.alive || actor.friendly != stats.hero_ally)) {
            rm_remove(fight, actor.id);
            actor = Actor();
        }
        if (!actor.id && stats.alive && !stats.npc) {
            actor.id = bodies.size();
            actor.friendly = stats.hero_ally;
            bodies.push_back(&stats);
            if (actor.friendly)
                rm_add_ally(fight, actor.id, &pet);
            else
                rm_spawn(fight, actor.id, type.c_str(), at);
        }
        rm_set_actor(fight, actor.id, at, stats.hp / stats.get(Stats::HP_MAX));
    }

    void step() {
        report(pc->stats, "");
        for (size_t i = 0; i < entitym->entities.size(); i++)
            report(entitym->entities[i]->stats, entitym->entities[i]->type_filename);
        rm_step(fight, ++frame * 1000 / settings->max_frames_per_sec);
        rm_pump(client);
        while (const rm_event *event = rm_next_event(client))
            if (event->status != RM_OK)
                Utils::logError("Ringmaster: %s", event->message);
    }

    // NULL for a power that waits for its trigger, or for more or fewer summons.
    static StatBlock::AIPower *usable(StatBlock &stats, PowerID id) {
        int summons = 0;
        for (size_t i = 0; i < stats.summons.size(); i++)
            summons += stats.summons[i]->alive;
        bool fits = !stats.summonLimitReached(id) && summons >= powers->powers[id].requires_spawns;
        for (size_t i = 0; fits && i < stats.powers_ai.size(); i++) {
            const int when = stats.powers_ai[i].type;
            const bool last_resort = when == stats.AI_POWER_HALF_DEAD && stats.half_dead_power;
            if (stats.powers_ai[i].id == id && (when <= stats.AI_POWER_RANGED || last_resort))
                return &stats.powers_ai[i];
        }
        return NULL;
    }

    // Keeps Ringmaster up to date with a swing, which may be one that Flare has triggered itself.
    void report_powers(StatBlock &stats, Actor &actor, rm_id target) {
        for (size_t i = 0; i < stats.powers_ai.size(); i++)
            if (stats.powers_ai[i].type != stats.AI_POWER_BEACON)
                rm_enable_attack(fight, actor.id, msg->getv("%zu", stats.powers_ai[i].id).c_str(),
                                 usable(stats, stats.powers_ai[i].id));
        const StatBlock::AIPower *swing =
            stats.cur_state == stats.ENTITY_POWER ? stats.activated_power : NULL;
        if (!swing)
            rm_end_attack(fight, actor.id);
        else if (swing != actor.swing)
            rm_report_attack(fight, actor.id, msg->getv("%zu", swing->id).c_str(), target);
        actor.swing = swing;
    }

    // Flare has eight directions, and a sprite would flicker between two if it turned every frame.
    bool walk(Entity &enemy, const rm_order &order) {
        StatBlock &stats = enemy.stats;
        const FPoint to(order.place.x, order.place.y);
        if (Utils::calcDist(stats.pos, to) <= std::max(order.arrival_radius, stats.speed))
            return false;
        if (stats.cur_state != stats.ENTITY_MOVE || frame % 4 == 0)
            stats.direction = Utils::calcDirection(stats.pos.x, stats.pos.y, to.x, to.y);
        mapr->collider.unblock(stats.pos.x, stats.pos.y);
        bool moved = enemy.move();
        if (!moved) {
            stats.direction = enemy.faceNextBest(to.x, to.y);
            moved = enemy.move();
        }
        mapr->collider.block(stats.pos.x, stats.pos.y, !MapCollision::IS_ALLY);
        return moved;
    }

    // False leaves the enemy to Flare: on patrol, stunned, afraid, or with no daemon to ask.
    bool steer(Entity &enemy, FPoint &aim) {
        StatBlock &stats = enemy.stats;
        Actor &actor = actors[&stats];
        if (!rm_is_connected(client) || !actor.id || actor.friendly || stats.powers_ai.empty())
            return false;
        const bool fights = stats.in_combat && !stats.effects.stun && !stats.effects.fear;
        (fights ? rm_request_attack : rm_withdraw)(fight, actor.id);
        report_powers(stats, actor, rm_order_for(fight, actor.id)->target);
        if (!fights)
            return false;

        const rm_order &order = *rm_order_for(fight, actor.id);
        aim = bodies[order.target]->pos;
        const bool free = stats.cur_state <= stats.ENTITY_MOVE;
        const bool near = order.attack && Utils::calcDist(stats.pos, aim) <= order.attack->reach;
        if (free && order.may_attack && (near || order.attack->aims_at == RM_AIM_SELF)) {
            const PowerID id = atoi(rm_begin_attack(fight, actor.id)->name);
            actor.swing = stats.activated_power = usable(stats, id);
            stats.cur_state = stats.ENTITY_POWER;
        } else if (free) {
            stats.cur_state = walk(enemy, order) ? stats.ENTITY_MOVE : stats.ENTITY_STANCE;
        }
        if (stats.cur_state != stats.ENTITY_MOVE && stats.facing && stats.charge_speed == 0)
            stats.direction = Utils::calcDirection(stats.pos.x, stats.pos.y, aim.x, aim.y);
        return true;
    }
} director;
