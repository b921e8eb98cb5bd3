/* rm_predict, rm_generate and rm_ask_profile. */
#include "fight/map.h"
#include "requests/members.h"
#include "requests/requests.h"
#include "wire/sized.h"

static rm_status check_names(rm_client *client, const char *const *names, size_t count,
                             const char *what)
{
    for (size_t i = 0; i < count; i++)
        if (!names || !names[i])
            return fail(client, RM_ERROR_INVALID, "%s[%zu] is NULL", what, i);
    return RM_OK;
}

rm_status rm_predict(rm_client *client, const rm_question *given, rm_request_id *request)
{
    rm_question question;
    if (!client)
        return RM_ERROR_INVALID;
    if (!read_sized(&question, sizeof question, given) || !question.enemies ||
        question.player_count > MAX_PLAYERS)
        return fail(client, RM_ERROR_INVALID,
                    "an rm_question needs RM_INIT, enemies and at most %d players", MAX_PLAYERS);
    if (check_names(client, question.players, question.player_count, "players") != RM_OK)
        return RM_ERROR_INVALID;
    struct party party;
    arena_reset(&client->encoding);
    rm_status status =
        read_party(client, question.members, question.member_count, question.player_count, &party);
    if (status != RM_OK)
        return status;

    Pb__Predict predict = PB__PREDICT__INIT;
    predict.players = (char **)question.players;
    predict.n_players = question.player_count;
    predict.enemies = to_send(question.enemies);
    predict.party = party.strength != 0 ? party.strength : question.party;
    predict.stage = to_send(question.stage);
    predict.members = party.members;
    predict.n_members = party.member_count;
    predict.revision = REVISION;
    return queue_request(client, &REQUEST(0, PREDICT, predict, &predict), NULL, request);
}

/* Points, for the caller's message to point to. */
struct watchers {
    Pb__Point points[MAX_PLAYERS], *list[MAX_PLAYERS];
};

static rm_status read_watchers(rm_client *client, const rm_wish *wish, struct watchers *watchers)
{
    if (wish->hidden_from_count > MAX_PLAYERS || (wish->hidden_from_count && !wish->hidden_from))
        return fail(client, RM_ERROR_INVALID, "hidden_from must be a list of at most %d positions",
                    MAX_PLAYERS);
    for (size_t i = 0; i < wish->hidden_from_count; i++) {
        struct spot spot = spot_from_game(client, wish->hidden_from[i]);
        if (!is_in_world(spot))
            return fail(client, RM_ERROR_INVALID,
                        "hidden_from[%zu] is not within 1,000 km of the origin", i);
        pb__point__init(watchers->list[i] = &watchers->points[i]);
        watchers->points[i].x = spot.x;
        watchers->points[i].y = spot.y;
    }
    return RM_OK;
}

static rm_status ask_with_placement(rm_client *client, const rm_wish *wish, Pb__Generate generate,
                                    rm_request_id *id)
{
    struct spot party = spot_from_game(client, wish->party_position);
    if (!is_in_world(party))
        return fail(client, RM_ERROR_INVALID,
                    "party_position is not within 1,000 km of the origin");
    struct watchers watchers;
    rm_status status = read_watchers(client, wish, &watchers);
    if (status != RM_OK)
        return status;
    struct map *map = map_copy(client, wish->map, &status);
    if (!map)
        return status;
    if (wish->furthest == 0) {
        map_free(client, map);
        return fail(client, RM_ERROR_INVALID, "a wish with a map needs 'furthest' above 0");
    }

    Pb__Point point = PB__POINT__INIT;
    point.x = party.x;
    point.y = party.y;
    Pb__Placement placement = PB__PLACEMENT__INIT;
    placement.map = map_to_message(&client->encoding, map);
    placement.party_position = &point;
    placement.nearest = wish->nearest / units_per_metre(client);
    placement.furthest = wish->furthest / units_per_metre(client);
    placement.hidden_from = watchers.list;
    placement.n_hidden_from = wish->hidden_from_count;
    placement.pack_radius = wish->pack_radius / units_per_metre(client);
    generate.placement = &placement;

    status = placement.map
                 ? queue_request(client, &REQUEST(0, GENERATE, generate, &generate), NULL, id)
                 : fail_for_memory(client);
    if (status == RM_OK)
        request_at(client->requests->questions.requests.last)->height = party.height;
    map_free(client, map);
    return status;
}

rm_status rm_generate(rm_client *client, const rm_wish *given, rm_request_id *request)
{
    rm_wish wish;
    if (!client)
        return RM_ERROR_INVALID;
    if (!given || !read_sized(&wish, sizeof wish, given))
        return fail(client, RM_ERROR_INVALID, "set up rm_wish with RM_INIT");
    if (check_names(client, wish.players, wish.player_count, "players") != RM_OK ||
        check_names(client, wish.allowed, wish.allowed_count, "allowed") != RM_OK ||
        check_names(client, wish.excluded, wish.excluded_count, "excluded") != RM_OK)
        return RM_ERROR_INVALID;
    struct party party;
    arena_reset(&client->encoding);
    rm_status status =
        read_party(client, wish.members, wish.member_count, wish.player_count, &party);
    if (status != RM_OK)
        return status;

    Pb__Generate generate = PB__GENERATE__INIT;
    generate.players = (char **)wish.players;
    generate.n_players = wish.player_count;
    generate.party = party.strength != 0 ? party.strength : wish.party;
    generate.stage = to_send(wish.stage);
    generate.members = party.members;
    generate.n_members = party.member_count;
    generate.revision = REVISION;
    generate.for_weakest = wish.for_weakest;
    generate.max_wipe_chance = wish.max_wipe_chance;
    generate.wanted_case =
        wish.target_name ? PB__GENERATE__WANTED_TARGET_NAME : PB__GENERATE__WANTED_TARGET;
    if (wish.target_name)
        generate.target_name = to_send(wish.target_name);
    else
        generate.target = wish.target;
    generate.seed = wish.seed;
    generate.allowed = (char **)wish.allowed;
    generate.n_allowed = wish.allowed_count;
    generate.required = to_send(wish.required);
    generate.limits = to_send(wish.limits);
    generate.max_enemies = wish.max_enemies;
    generate.excluded = (char **)wish.excluded;
    generate.n_excluded = wish.excluded_count;
    generate.max_kinds = wish.max_kinds;
    generate.min_level = wish.min_level;
    generate.max_level = wish.max_level;
    generate.mix_families = wish.mix_families;
    generate.template_name = to_send(wish.template_name);
    if (wish.map)
        return ask_with_placement(client, &wish, generate, request);
    return queue_request(client, &REQUEST(0, GENERATE, generate, &generate), NULL, request);
}

rm_status rm_ask_profile(rm_client *client, const char *player, rm_profile_action action,
                         rm_request_id *request)
{
    if (!client)
        return RM_ERROR_INVALID;
    if (!player)
        return fail(client, RM_ERROR_INVALID, "the player is NULL");
    Pb__Profile profile = PB__PROFILE__INIT;
    profile.player = to_send(player);
    profile.action = (Pb__ProfileAction)action;
    return queue_request(client, &REQUEST(0, PROFILE, profile, &profile), NULL, request);
}
