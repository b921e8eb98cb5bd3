// Plays fights in a headless Flare, and prints what happens in them. It gives no enemy an order.
//
// Usage: harness DATA-FOLDER MOD... Each line of input is one fight, as a list of these commands:
//   map FILE X Y     the hero travels there, by Flare's own teleport
//   daemon ADDRESS   Ringmaster has the enemies from the next map on
//   seed N           for Flare's dice
//   clear            removes the map's own creatures
//   enemy FILE X Y, pet FILE X Y
//   hero still|roams see move_hero
//   mortal           blows hurt the hero, who is otherwise only counted as hit
//   revive           as "Continue" does after the hero's death
//   wound SHARE      sets the first enemy's health
//   trace            prints positions too, and who is in mid-swing
//   run SECONDS
// Each line of output is an event: its kind, its time in seconds, and its details.
#include "director.h"

#include "Hazard.h"
#include <sys/wait.h>
#include <unistd.h>

// Flare keeps its start-up private to the file that has its main().
#define main flare_main
#include "hooked/main.cpp"
#undef main

static struct {
    GameStatePlay *game;
    std::vector<Entity *> placed;
    bool directed, roams, mortal, traces;
    int frame;
} scene;

static double now()
{
    return static_cast<double>(scene.frame) / settings->max_frames_per_sec;
}

// Its place among the creatures that the fight placed, from 0; or -1.
static int index_of(const StatBlock *stats)
{
    for (size_t i = 0; i < scene.placed.size(); i++)
        if (&scene.placed[i]->stats == stats)
            return static_cast<int>(i);
    return -1;
}

// The linker sends Flare's calls through these: see the Makefile.
bool activate(PowerManager *, PowerID, StatBlock *,
              const FPoint &) __asm__("__real__ZN12PowerManager8activateEmP9StatBlockRK6FPoint");
bool watch_activate(PowerManager *, PowerID, StatBlock *, const FPoint &) __asm__(
    "__wrap__ZN12PowerManager8activateEmP9StatBlockRK6FPoint");
bool take_hit(Entity *, Hazard &) __asm__("__real__ZN6Entity7takeHitER6Hazard");
bool watch_hit(Entity *, Hazard &) __asm__("__wrap__ZN6Entity7takeHitER6Hazard");

bool watch_activate(PowerManager *manager, PowerID id, StatBlock *user, const FPoint &target)
{
    const bool chosen = user->activated_power && user->activated_power->id == id;
    if (chosen && !user->hero_ally)
        printf("use %.3f %d %zu %d %.2f %.2f\n", now(), index_of(user), id,
               Director::ground_at(user->pos.x, user->pos.y) == RM_FLOOR, user->pos.x, user->pos.y);
    return activate(manager, id, user, target);
}

bool watch_hit(Entity *victim, Hazard &hazard)
{
    const bool on_party = victim->stats.hero || victim->stats.hero_ally;
    if (on_party && hazard.source_type == Power::SOURCE_TYPE_ENEMY) {
        printf("hit %.3f %d %s\n", now(), index_of(hazard.src_stats),
               victim->stats.hero ? "hero" : "pet");
        if (!scene.mortal)
            victim->stats.hp = 1e9F;
    }
    const bool hurt = take_hit(victim, hazard);
    if (on_party && !scene.mortal)
        victim->stats.hp = victim->stats.get(Stats::HP_MAX);
    return hurt;
}

// A hero who roams spends each 10 s alike: 5 s going up to the first enemy and staying there, 1.5 s
// running from it towards the middle of the map, and the rest standing.
static void move_hero()
{
    StatBlock &hero = pc->stats;
    const FPoint enemy = scene.placed[0]->stats.pos;
    const double phase = fmod(now(), 10);
    static unsigned char away;
    if (phase < 5) {
        const FPoint middle(mapr->w / 2, mapr->h / 2);
        const FPoint from = Utils::calcDist(hero.pos, middle) > 10 ? hero.pos : enemy;
        const FPoint to = Utils::calcDist(hero.pos, middle) > 10 ? middle : hero.pos;
        away = Utils::calcDirection(from.x, from.y, to.x, to.y);
        if (Utils::calcDist(hero.pos, enemy) <= 1)
            return;
        hero.direction = Utils::calcDirection(hero.pos.x, hero.pos.y, enemy.x, enemy.y);
    } else if (phase < 6.5) {
        hero.direction = away;
    } else {
        return;
    }
    mapr->collider.unblock(hero.pos.x, hero.pos.y);
    pc->move();
    mapr->collider.block(hero.pos.x, hero.pos.y, !MapCollision::IS_ALLY);
}

static void print_positions()
{
    printf("at %.3f hero %.2f %.2f 0\n", now(), pc->stats.pos.x, pc->stats.pos.y);
    for (size_t i = 0; i < scene.placed.size(); i++) {
        const StatBlock &stats = scene.placed[i]->stats;
        printf("at %.3f %zu %.2f %.2f %d\n", now(), i, stats.pos.x, stats.pos.y,
               stats.cur_state == StatBlock::ENTITY_POWER);
    }
}

static void print_ground()
{
    for (int y = 0; y < mapr->h; y++) {
        printf("ground %.3f ", now());
        for (int x = 0; x < mapr->w; x++)
            putchar(".#?~"[Director::ground_at(x, y)]);
        putchar('\n');
    }
}

static void fail(const char *why)
{
    fprintf(stderr, "harness: %s\n", why);
    _exit(1);
}

// In real time a reply comes while the frame is drawn. Here nothing is drawn, so we wait for it.
static void play_frame()
{
    scene.game->logic();
    if (!scene.directed)
        return;
    if (rm_flush(director.client, 10000) != RM_OK || !rm_is_connected(director.client))
        fail(rm_last_error(director.client));
    while (const rm_event *event = rm_next_event(director.client))
        if (event->status != RM_OK)
            fail(event->message);
}

static void run(double seconds)
{
    int most_swinging = 0;
    for (const double end = now() + seconds; now() < end; scene.frame++) {
        if (scene.roams)
            move_hero();
        play_frame();
        if (scene.traces && scene.frame % 6 == 0)
            print_positions();
        int swinging = 0;
        for (size_t i = 0; i < entitym->entities.size(); i++) {
            const StatBlock &stats = entitym->entities[i]->stats;
            swinging += !stats.hero_ally && stats.cur_state == StatBlock::ENTITY_POWER;
        }
        most_swinging = std::max(most_swinging, swinging);
    }
    printf("ran %.3f %d %zu %d\n", now(), most_swinging, entitym->entities.size(), pc->stats.alive);
}

static void travel(std::istream &words)
{
    words >> mapr->teleport_mapname >> mapr->teleport_destination.x >> mapr->teleport_destination.y;
    mapr->teleportation = true;
    scene.placed.clear();
    play_frame();
}

static void clear_map()
{
    for (size_t i = 0; i < entitym->entities.size(); i++)
        mapr->collider.unblock(entitym->entities[i]->stats.pos.x,
                               entitym->entities[i]->stats.pos.y);
    entitym->entities.clear();
}

static void place(std::istream &words, bool pet)
{
    std::string type;
    words >> type;
    Entity *entity = entitym->getEntityPrototype(type);
    words >> entity->stats.pos.x >> entity->stats.pos.y;
    entity->stats.hero_ally = pet;
    entitym->entities.push_back(entity);
    scene.placed.push_back(entity);
    mapr->collider.block(entity->stats.pos.x, entity->stats.pos.y, pet);
}

static void obey(const std::string &command, std::istream &words)
{
    std::string word;
    float number;
    if (command == "map") {
        travel(words);
    } else if (command == "daemon" && words >> word) {
        director.connect(word.c_str());
        scene.directed = true;
    } else if (command == "seed" && words >> number) {
        srand(static_cast<unsigned>(number));
    } else if (command == "clear") {
        clear_map();
    } else if (command == "enemy" || command == "pet") {
        place(words, command == "pet");
    } else if (command == "hero" && words >> word) {
        scene.roams = word == "roams";
    } else if (command == "mortal") {
        scene.mortal = true;
    } else if (command == "revive") {
        pc->respawn = true;
        scene.mortal = false;
    } else if (command == "wound" && words >> number) {
        StatBlock &stats = scene.placed[0]->stats;
        stats.hp = std::min(stats.hp, number * stats.get(Stats::HP_MAX));
    } else if (command == "trace") {
        scene.traces = true;
        print_ground();
    } else if (command == "run" && words >> number) {
        run(number);
    } else {
        fail(("cannot read the command " + command).c_str());
    }
}

// Sprites take longer to load than a fight to play, so they are loaded once, for every copy.
static void load_sprites(const std::string &fight)
{
    std::istringstream words(fight);
    for (std::string word; words >> word;)
        if (word == "enemy" && words >> word)
            entitym->getEntityPrototype(word); // never freed, or its sprites would be too
}

int main(int argc, char **argv)
{
    if (argc < 3)
        fail("name Flare's data folder, and the mods to load");
    settings = new Settings();
    settings->custom_path_data = std::string(argv[1]) + "/";
    settings->audio = false;
    CmdLineArgs arguments;
    arguments.mod_list.assign(argv + 2, argv + argc);
    init(arguments);
    scene.game = new GameStatePlay();
    scene.game->resetGame();

    // Each fight has a copy of the process, so that all start from the same game.
    for (std::string fight; std::getline(std::cin, fight);) {
        load_sprites(fight);
        if (fork() == 0) {
            std::istringstream words(fight);
            for (std::string command; words >> command;)
                obey(command, words);
            printf("end %.3f\n", now());
            fflush(stdout);
            _exit(0);
        }
        int status;
        if (wait(&status) < 0 || status != 0)
            fail(("this fight failed: " + fight).c_str());
    }
    return 0;
}
