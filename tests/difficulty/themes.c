/* Families, rarities, levels and templates in generated groups, and what is said of a miss. */
#include "campaign.h"
#include "engine/numbers.h"

#define WISH(...) ((rm_wish){.size = sizeof(rm_wish), __VA_ARGS__})
#define ONLY(type) .allowed = ARGUMENTS(type), .allowed_count = 1
#define BUT(type) .excluded = ARGUMENTS(type), .excluded_count = 1

enum {
    SEEDS = 40
};

#define RULES                                                                        \
    "enemies:\n"                                                                     \
    "  goblin: {health: 3, tags: [goblinoid], per_level: {health: 1.2}}\n"           \
    "  gob_archer: {health: 4, level: 2, tags: [goblinoid, ranged]}\n"               \
    "  gob_chief: {health: 13, level: 4, tags: [goblinoid, leader]}\n"               \
    "  gob_king: {health: 22, level: 6, tags: [goblinoid, leader]}\n"                \
    "  bones: {health: 3, tags: [undead]}\n"                                         \
    "  bone_archer: {health: 5, level: 2, tags: [undead, ranged]}\n"                 \
    "  bone_lord: {health: 17, level: 5, tags: [undead, leader]}\n"                  \
    "  wolf: {health: 7, level: 3, tags: [beast]}\n"                                 \
    "  white_wolf: {extends: wolf, rarity: 9}\n"                                     \
    "  statue: {health: 9, level: 3}\n"                                              \
    "difficulty:\n"                                                                  \
    "  templates:\n"                                                                 \
    "    guard: [{of: leader, leads: true}, {of: ranged, least: 2, most: 9}]\n"      \
    "    mob: [{of: goblinoid, least: 3, most: 11}, {of: goblinoid, leads: true}]\n" \
    "    riders: [{of: goblin, least: 2, most: 6}, {of: beast, least: 2, most: 6}]\n"

static struct game start(void)
{
    return game_start_under(scratch_file("rules.yaml", RULES), patient_options());
}

static const rm_group *generate(struct game *game, rm_wish wish)
{
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    return await_event(game, RM_EVENT_GENERATED)->group;
}

/* An even fight for a party that can face several of anything. */
static const rm_group *fitting(struct game *game, rm_wish wish, int seed)
{
    wish.target = 0.5;
    wish.party = wish.party > 0 ? wish.party : 2.5;
    wish.seed = (uint64_t)seed;
    const rm_group *group = generate(game, wish);
    ck_assert_msg(group->on_target, "seed %d: %s: %s", seed, group->enemies, group->obstacle);
    ck_assert_str_eq(group->obstacle, "");
    return group;
}

static size_t count_with(const rm_group *group, const char *text)
{
    size_t count = 0;
    for (size_t i = 0; i < group->spawn_count; i++)
        count += strstr(group->spawns[i], text) != NULL;
    return count;
}

static int families_in(const rm_group *group)
{
    return (count_with(group, "gob") > 0) + (count_with(group, "bone") > 0) +
           (count_with(group, "wolf") > 0) + (count_with(group, "statue") > 0);
}

START_TEST(a_group_keeps_to_one_family_unless_asked_otherwise)
{
    struct game game = start();
    int undead = 0;
    int mixed = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const rm_group *group = fitting(&game, WISH(), seed);
        ck_assert_int_eq(families_in(group), 1);
        undead += count_with(group, "bone") > 0;
        ck_assert_int_eq(families_in(fitting(&game, WISH(ONLY("ranged")), seed)), 1);
        group = fitting(&game, WISH(.required = "bones"), seed);
        ck_assert_uint_eq(count_with(group, "bone"), group->spawn_count);
        group = fitting(&game, WISH(.required = "wolf", ONLY("undead")), seed);
        ck_assert_uint_eq(count_with(group, "bone"), group->spawn_count - 1);
        mixed += families_in(fitting(&game, WISH(.mix_families = true), seed)) > 1;
    }
    ck_assert(undead > 0 && undead < SEEDS);
    ck_assert_int_ge(mixed, SEEDS / 4);
    game_end(&game);
}
END_TEST

START_TEST(exclusions_and_the_cap_on_kinds_hold)
{
    struct game game = start();
    for (int seed = 0; seed < SEEDS; seed++) {
        ck_assert_uint_eq(count_with(fitting(&game, WISH(BUT("ranged")), seed), "archer"), 0);
        const rm_wish despite = WISH(BUT("goblinoid"), .required = "gob_chief");
        ck_assert_uint_eq(count_with(fitting(&game, despite, seed), "gob"), 1);
        ck_assert_ptr_null(strchr(fitting(&game, WISH(.max_kinds = 1), seed)->enemies, '+'));
    }
    game_end(&game);
}
END_TEST

START_TEST(a_rare_type_comes_seldom)
{
    struct game game = start();
    int white = 0;
    for (int seed = 0; seed < 400; seed++) {
        const rm_wish wish = WISH(ONLY("beast"), .max_kinds = 1, .party = 1.4);
        white += count_with(fitting(&game, wish, seed), "white") > 0;
    }
    ck_assert_msg(white >= 20 && white <= 60, "%d, where a tenth is 40", white);

    size_t whites = 0;
    size_t all = 0;
    for (int seed = 0; seed < 100; seed++) {
        const rm_group *group = fitting(&game, WISH(ONLY("beast"), .party = 5.5), seed);
        if (strchr(group->enemies, '+')) {
            whites += count_with(group, "white");
            all += group->spawn_count;
        }
    }
    ck_assert_uint_lt(whites, all / 3);
    game_end(&game);
}
END_TEST

START_TEST(enemies_come_within_the_window_of_levels)
{
    struct game game = start();
    unsigned goblin_levels = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const rm_group *group = fitting(&game, WISH(.min_level = 4, .max_level = 5), seed);
        ck_assert_uint_eq(count_with(group, "goblin") + count_with(group, "chief") +
                              count_with(group, "lord"),
                          group->spawn_count);
        for (size_t i = 0; i < group->spawn_count; i++) {
            if (strcmp(group->spawns[i], "goblin") == 0)
                goblin_levels |= 1U << group->levels[i];
            else
                ck_assert_uint_eq(group->levels[i], 0);
        }
        group = fitting(&game, WISH(.min_level = 10, .party = 1e6), seed);
        ck_assert_uint_gt(group->levels[0], 50);
    }
    ck_assert_uint_eq(goblin_levels, 1 << 4 | 1 << 5);
    ck_assert_str_eq(generate(&game, WISH(.min_level = 30, .limits = "goblin:1@2"))->enemies,
                     "goblin:1@2");
    game_end(&game);
}
END_TEST

START_TEST(a_template_is_filled_and_its_leader_is_the_strongest)
{
    struct game game = start();
    for (int seed = 0; seed < SEEDS; seed++) {
        const rm_group *group = fitting(&game, WISH(.template_name = "guard"), seed);
        ck_assert_int_eq(families_in(group), 1);
        ck_assert_uint_ge(count_with(group, "archer"), 2);
        ck_assert_uint_eq(count_with(group, "archer"), group->spawn_count - 1);

        group = fitting(&game, WISH(.template_name = "mob", .party = 4), seed);
        const char *const by_strength[] = {"king", "chief", "archer"};
        size_t strongest = 0;
        for (size_t i = 0; strongest == 0 && i < COUNT_OF(by_strength); i++)
            strongest = count_with(group, by_strength[i]);
        ck_assert_uint_eq(strongest, 1);

        group = generate(&game, WISH(.template_name = "mob", .required = "gob_chief", .target = 0.5,
                                     .party = 2.8, .seed = seed));
        ck_assert_uint_eq(count_with(group, "chief") + count_with(group, "king"), 1);

        /* Only goblins of a level far above the wolves' make this hard enough. */
        fitting(&game, WISH(.template_name = "riders", .max_level = 40, .party = 50), seed);

        group = fitting(&game, WISH(.template_name = "RIDERS"), seed);
        ck_assert(count_with(group, "goblin") >= 2 && count_with(group, "wolf") >= 2);
    }
    game_end(&game);
}
END_TEST

START_TEST(a_wish_that_no_group_meets_is_refused_with_the_reason)
{
    struct game game = start();
    const struct {
        rm_wish wish;
        const char *message;
    } cases[] = {
        {WISH(BUT("fish")), "no enemy type \"fish\", and no such tag"},
        {WISH(ONLY("wolf"), BUT("beast")), "is excluded"},
        {WISH(ONLY("undead"), .min_level = 6), "within the window of levels"},
        {WISH(.min_level = 6, .max_level = 5), "max_level is 5"},
        {WISH(.min_level = 1001), "min_level is 1001"},
        {WISH(.required = "wolf+bones", .max_kinds = 1), "2 kinds of enemy are required"},
        {WISH(.template_name = "horde"), "no template \"horde\""},
        {WISH(.template_name = "guard", BUT("leader")), "\"guard\", given the excluded types"},
        {WISH(.template_name = "guard", ONLY("wolf")), "given the allowed types"},
        {WISH(.template_name = "guard", .max_level = 3), "given the window of levels"},
        {WISH(.template_name = "guard", .max_enemies = 2), "given the cap on enemies"},
        {WISH(.template_name = "guard", .max_kinds = 1), "given the cap on kinds"},
        {WISH(.template_name = "guard", .limits = "gob_archer+bone_archer"), "given the limits"},
        {WISH(.template_name = "guard", .allowed = ARGUMENTS("gob_king", "bone_archer"),
              .allowed_count = 2),
         "keeping to one family"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_ok(rm_generate(game.client, &cases[i].wish, NULL));
        ck_assert_contains(await_event(&game, RM_EVENT_ERROR)->message, cases[i].message);
    }
    game_end(&game);
}
END_TEST

#define TOO_EASY "even the hardest group is too easy, given "
#define TOO_HARD "even the easiest group is too hard"
#define MIGHTY .target = 0.9, .party = 1000

START_TEST(a_miss_names_what_was_in_the_way)
{
    struct game game = start();
    fought(&game, "ann", "statue", 0.18, 1);
    const struct {
        rm_wish wish;
        const char *obstacle;
    } cases[] = {
        {WISH(.target = 0), TOO_HARD},
        {WISH(.required = "gob_king"), TOO_HARD ", given the required enemies"},
        {WISH(ONLY("leader")), TOO_HARD ", given the allowed types"},
        {WISH(.min_level = 9), TOO_HARD ", given the window of levels"},
        {WISH(.template_name = "guard"), TOO_HARD ", given the template"},
        {WISH(MIGHTY, BUT("beast")), TOO_EASY "the cap on enemies"},
        {WISH(MIGHTY, BUT("leader")), TOO_EASY "the cap on enemies and the excluded types"},
        {WISH(MIGHTY, .required = "wolf"), TOO_EASY "the cap on enemies and keeping to one family"},
        {WISH(MIGHTY, ONLY("beast"), .limits = "wolf+white_wolf", .max_kinds = 1),
         TOO_EASY "the cap on kinds, the limits on types and the allowed types"},
        {WISH(.target = 0.28, ONLY("statue")),
         "no group was found within the tolerance of 0.02, given the allowed types"},
        {WISH(.target = 0.9, .max_wipe_chance = 0.01), "nearer groups are over the cap on a wipe"},
        {WISH(.target = 0.18, ONLY("statue"), .players = ARGUMENTS("ann"), .player_count = 1),
         "the groups that are on target were fought too lately to repeat"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(generate(&game, cases[i].wish)->obstacle, cases[i].obstacle);
    game_end(&game);
}
END_TEST

START_TEST(twenty_seeds_of_the_starters_normal_give_several_groups)
{
    struct game game = game_start_under(project_path("examples/starter.yaml"), patient_options());
    const char *seen = " ";
    int different = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const rm_group *group = generate(&game, WISH(.target_name = "normal", .seed = seed));
        ck_assert(group->on_target);
        different += !strstr(seen, format(" %s ", group->enemies));
        seen = format("%s%s ", seen, group->enemies);
    }
    ck_assert_msg(different >= 4, "%s", seen);
    game_end(&game);
}
END_TEST

START_TEST(the_command_takes_each_condition_and_prints_the_obstacle)
{
    struct game game = start();
    const char *server = game.daemon.address;
    ck_assert_contains(succeeded(ringmaster("generate", "1", "--party", "999", "--template",
                                            "guard", "--exclude", "gob_king+wolf", "--max-level",
                                            "4", "--mix-families", "--server", server)),
                       "bone_archer:9+gob_chief\n");
    const char *miss = succeeded(
        ringmaster("generate", "0", "--min-level", "7", "--max-kinds", "1", "--server", server));
    ck_assert_contains(miss, "goblin:1@7\n");
    ck_assert_contains(miss, "\n" TOO_HARD ", given the window of levels\n");
    ck_assert_contains(succeeded(ringmaster("generate", "0", "--json", "--server", server)),
                       TOO_HARD);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_group_keeps_to_one_family_unless_asked_otherwise);
    tcase_add_test(tests, exclusions_and_the_cap_on_kinds_hold);
    tcase_add_test(tests, a_rare_type_comes_seldom);
    tcase_add_test(tests, enemies_come_within_the_window_of_levels);
    tcase_add_test(tests, a_template_is_filled_and_its_leader_is_the_strongest);
    tcase_add_test(tests, a_wish_that_no_group_meets_is_refused_with_the_reason);
    tcase_add_test(tests, a_miss_names_what_was_in_the_way);
    tcase_add_test(tests, twenty_seeds_of_the_starters_normal_give_several_groups);
    tcase_add_test(tests, the_command_takes_each_condition_and_prints_the_obstacle);
}
