/* The test game does what the other tests rely on. */
#include "enemies/field.h"
#include "enemies/released.h"

START_TEST(only_the_sdk_hears_of_later_fields)
{
    struct field *field =
        field_open(for_client((struct setting){.rules = "enemies: {grunt: {}}"}, _i));
    send_in(field, "grunt", 5, 0);
    play(field, 5);
    expect(field, field->swing_count > 0);
    expect(field, (sdk_later_fields_heard() == 0) == field->setting.released);
    field_close(field);
}
END_TEST

static void walk_east(struct field *field)
{
    walk_hero(field, (struct vec2){9.5F, 1.9F}, SPEED_MPS);
}

START_TEST(solid_bodies_cannot_pass_in_a_passage)
{
    static const char *const passage[] = {"##########", "..........", "##########", NULL};
    struct field *field = field_open((struct setting){.rules = "enemies: {grunt: {radius_m: 0.4}}",
                                                      .map = passage,
                                                      .hero = {0.5F, 1.5F},
                                                      .hero_moves = walk_east,
                                                      .radius_m = 0.4F,
                                                      .solid = _i});
    struct enemy *grunt = post(field, "grunt", 5.5F, 1.5F);
    play(field, 10);
    expect(field, field->setting.solid ? field->hero.x < 5 && gap_to_hero(field, grunt) > -0.05F
                                       : field->hero.x > 9);
    field_close(field);
}
END_TEST

START_TEST(a_solid_body_slides_round_another)
{
    struct field *field = field_open((struct setting){.rules = "enemies: {grunt: {}}",
                                                      .hero = {0.5F, 1.5F},
                                                      .hero_moves = walk_east,
                                                      .solid = true});
    struct enemy *grunt = post(field, "grunt", 5.5F, 1.5F);
    for (int i = 0; i < 100; i++) {
        play(field, FRAME_MS / 1000.0);
        expect(field, gap_to_hero(field, grunt) > -0.05F);
    }
    expect(field, field->hero.x > 9);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_with_cuts(tests, only_the_sdk_hears_of_later_fields);
    tcase_add_loop_test(tests, solid_bodies_cannot_pass_in_a_passage, 0, 2);
    tcase_add_test(tests, a_solid_body_slides_round_another);
}
