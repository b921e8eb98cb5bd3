/* Sends a request to a 0.1.0 daemon without the levels and water that it would refuse. The queued
 * request keeps them, in case a newer daemon is the one to answer. */
#include <string.h>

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

static void simplify_wish(struct link *link, const Pb__Generate *generate)
{
    remove_levels(link, generate->required);
    remove_levels(link, generate->limits);
    const Pb__Map *map = generate->placement ? generate->placement->map : NULL;
    if (map && map->source_case == PB__MAP__SOURCE_GRID)
        replace_water(link, map->grid->cells);
}

static void simplify(struct link *link, Pb__ClientMessage__BodyCase kind, const void *message)
{
    if (kind == PB__CLIENT_MESSAGE__BODY_REPORT)
        remove_levels(link, ((const Pb__Report *)message)->enemies);
    else if (kind == PB__CLIENT_MESSAGE__BODY_PREDICT)
        remove_levels(link, ((const Pb__Predict *)message)->enemies);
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
