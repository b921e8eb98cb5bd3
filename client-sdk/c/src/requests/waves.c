/* Asking for the wave that a director proposes, and passing it on to the game. */
#include <math.h>

#include "fight/on_wire.h"
#include "fight/skirmish.h"
#include "requests/members.h"
#include "requests/requests.h"

struct wave_party {
    char *names[MAX_PLAYERS];
    Pb__Member *members[MAX_PLAYERS];
    size_t name_count, member_count;
};

static void join(rm_client *client, struct wave_party *party, struct actor *actor)
{
    struct player *player = &actor->player;
    const rm_member member = {
        .strength = player->traits.party,
        .start_health =
            actor->placed ? fmin((double)actor->health / player->traits.max_health, 1) : 0,
        .context = player->context,
        .context_count = player->traits.context_count,
    };
    party->members[party->member_count++] = describe_member(&client->encoding, &member);
    if (*player->name)
        party->names[party->name_count++] = player->name;
}

/* Those who stand. Guests come last, since the members beyond the names are the strangers. */
static void gather(rm_encounter *fight, struct wave_party *party)
{
    for (int guests = 0; guests <= 1; guests++)
        FOR_EACH_ACTIVE (actor, fight)
            if (actor->is_player && !is_ally(actor) && !actor->refused && is_standing(actor) &&
                (*actor->player.name == '\0') == guests)
                join(fight->client, party, actor);
}

/* One that cannot be asked for now is let go, and the director soon proposes another. */
void ask_for_wave(rm_encounter *fight)
{
    rm_client *client = fight->client;
    if (fight->wire_id == 0 || fight->awaits_wave == fight->wire_id)
        return;
    if (fight->skirmish.is_won) /* so that the wave is made in the light of it */
        end_skirmish(fight, RM_UNSTATED);
    struct wave_party party = {0};
    arena_reset(&client->encoding);
    gather(fight, &party);

    Pb__Generate generate = PB__GENERATE__INIT;
    generate.wave_for = fight->wire_id;
    generate.revision = REVISION;
    generate.players = party.names;
    generate.n_players = party.name_count;
    generate.members = party.members;
    generate.n_members = party.member_count;
    if (party.member_count == 0 || client->encoding.failure != ARENA_FINE ||
        queue_request(client, &REQUEST(0, GENERATE, generate, &generate), NULL, NULL) != RM_OK)
        return;
    struct request *request = request_at(client->requests->questions.requests.last);
    request->wave_for = fight->awaits_wave = fight->wire_id;
}

rm_encounter *encounter_wanting_wave(const rm_client *client, const struct request *request)
{
    rm_encounter *fight = encounter_by_wire_id(client, request->wave_for);
    if (!fight)
        return NULL;
    fight->awaits_wave = 0;
    return fight->phase == RM_PHASE_BUILD_UP || fight->phase == RM_PHASE_PEAK ? fight : NULL;
}

/* A map is flat, so its points are put as high as the nearest player. */
float height_of_wave(const rm_encounter *fight, const Pb__Generated *wave)
{
    float height = 0;
    float nearest_m = INFINITY;
    FOR_EACH_ACTIVE (actor, fight) {
        if (!actor->is_player || wave->n_points == 0)
            continue;
        float apart_m =
            hypotf(actor->spot.x - wave->points[0]->x, actor->spot.y - wave->points[0]->y);
        if (apart_m < nearest_m) {
            nearest_m = apart_m;
            height = actor->spot.height;
        }
    }
    return height;
}
