/* Sends a request to a 0.1.0 daemon without the levels and water that it would refuse. The queued
 * request keeps them, in case a newer daemon is the one to answer. Fields that such a
 * daemon only ignores are sent as they are, and the game is told of those that it asked for. */
#include <string.h>

#include "base/names.h"
#include "fight/map.h"
#include "link/link.h"
#include "requests/requests.h"

/* "goblin:3@12+imp" becomes "goblin:3+imp". Before a count, '@' is part of a name. */
static void remove_levels(struct link *link, char *group)
{
    bool in_count = false;
    for (; *group; group++) {
        if (in_count && *group == '@' && !daemon_knows(link, ADDED_LEVELS)) {
            const char *rest = group + 1 + strspn(group + 1, "0123456789 ");
            memmove(group, rest, strlen(rest) + 1);
            if (!*group)
                return;
        }
        in_count = *group == ':' || (in_count && *group != '+');
    }
}

static void tell_if(struct link *link, bool was_asked_for, enum addition addition)
{
    if (was_asked_for)
        daemon_knows(link, addition);
}

void tell_of_ignored_details(struct link *link, const Pb__Report *report)
{
    /* Only rm_close sets this flag. It adds the party's size and its members unasked. */
    bool was_staged = report->skip_unknown_enemies;
    tell_if(link, *report->label, ADDED_LABEL);
    tell_if(link, !was_staged && report->party_size > 1, ADDED_PARTY_SIZE);
    tell_if(link, report->played_at_s != 0, ADDED_PLAYED_AT);
    for (size_t i = 0; i < report->n_players; i++) {
        const Pb__Member *member = report->players[i]->member;
        tell_if(link, member && !was_staged, ADDED_MEMBERS);
        tell_if(link, member && was_staged && member->n_context > 0, ADDED_CONTEXT);
        tell_if(link, report->players[i]->n_harm > 0, ADDED_HARM);
    }
}

static void tell_of_ignored_party(struct link *link, const char *stage, size_t member_count)
{
    tell_if(link, *stage && !is_same_name(stage, "default"), ADDED_STAGE);
    tell_if(link, member_count > 0, ADDED_MEMBERS);
}

static void simplify_report(struct link *link, const Pb__Report *report)
{
    remove_levels(link, report->enemies);
    tell_of_ignored_details(link, report);
}

static void simplify_question(struct link *link, const Pb__Predict *predict)
{
    remove_levels(link, predict->enemies);
    tell_of_ignored_party(link, predict->stage, predict->n_members);
}

static void simplify_wish(struct link *link, const Pb__Generate *generate)
{
    tell_of_ignored_party(link, generate->stage, generate->n_members);
    tell_if(link, generate->for_weakest, ADDED_WEAKEST);
    tell_if(link, generate->max_wipe_chance != 0, ADDED_WIPE_CAP);
    tell_if(link,
            generate->n_excluded || generate->max_kinds || generate->min_level ||
                generate->max_level || *generate->template_name,
            ADDED_THEMES);
    const Pb__Placement *placement = generate->placement;
    tell_if(link, placement && (placement->n_hidden_from || placement->pack_radius != 0),
            ADDED_HIDING);
    remove_levels(link, generate->required);
    remove_levels(link, generate->limits);
    const Pb__Map *map = placement ? placement->map : NULL;
    if (map && map->source_case == PB__MAP__SOURCE_GRID)
        replace_water(link, map->grid->cells);
}

static void simplify(struct link *link, Pb__ClientMessage__BodyCase kind, const void *message)
{
    if (kind == PB__CLIENT_MESSAGE__BODY_REPORT)
        simplify_report(link, message);
    else if (kind == PB__CLIENT_MESSAGE__BODY_PREDICT)
        simplify_question(link, message);
    else if (kind == PB__CLIENT_MESSAGE__BODY_GENERATE)
        simplify_wish(link, message);
}

void send_to_older_daemon(rm_client *client, const struct request *request)
{
    struct link *link = client->link;
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&pb__client_message__descriptor, request->kind);
    const void *message;
    struct buffer body = {.allocator = &client->allocator};
    if (decode_as_daemon(link, field->descriptor, buffer_front(&request->body),
                         buffer_length(&request->body), &message) == RM_OK) {
        simplify(link, request->kind, message);
        if (encode_request(client, &body, message) == RM_OK) {
            link_send_encoded(link, request->id, request->kind, &body);
            buffer_free(&body);
            return;
        }
    }
    buffer_free(&body);
    link_drop(link, "out of memory");
}
