#include "cli/arena/link.h"

#include <string.h>

#include "cli/command.h"
#include "engine/numbers.h"

#define PATIENCE_MS 10000

bool link_connect(struct link *link, const struct match_settings *settings, event_taker *take,
                  void *context)
{
    *link = (struct link){.take = take, .context = context};
    if (settings->faults.latency_ms > 0 || settings->faults.cut_every_ms > 0) {
        link->relay = relay_start(settings->address, settings->faults);
        if (!link->relay)
            return false;
    }
    /* Game time runs far ahead of the wall clock, so a real back-off would only slow the run. */
    rm_options options = client_options();
    options.engine = settings->engine;
    options.timeout_ms = PATIENCE_MS;
    options.max_backoff_ms = 1;
    options.frame_interval_ms = (uint32_t)settings->frame_interval_ms;
    link->client =
        rm_connect(link->relay ? relay_address(link->relay) : settings->address, &options);
    return link->client || complain("out of memory");
}

void link_close(struct link *link)
{
    rm_disconnect(link->client);
    relay_stop(link->relay);
}

/* A 0.1.0 daemon ignores these. The arena sends them unasked, and can play without them. */
static bool is_harmless(const rm_event *error)
{
    static const char *const notices[] = {"rm_player_hurt needs", "rm_member needs", "a stage, in",
                                          "rm_encounter_options.target needs"};
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (strncmp(error->message, notices[i], strlen(notices[i])) == 0)
            return true;
    return false;
}

static bool take_events(struct link *link)
{
    for (const rm_event *event; (event = rm_next_event(link->client));) {
        link->ever_connected |= event->kind == RM_EVENT_CONNECTED;
        link->opens += event->kind == RM_EVENT_OPENED;
        if (event->kind == RM_EVENT_ERROR && !is_harmless(event))
            return complain("%s%s", link->ever_connected ? "the daemon says: " : "",
                            event->message);
        if (event->kind == RM_EVENT_DISCONNECTED && !link->ever_connected)
            return complain("%s", event->message);
        if (!link->take(link->context, event))
            return false;
    }
    return true;
}

bool link_exchange(struct link *link, const rm_encounter *fight, game_ms now)
{
    if (link->relay)
        return relay_exchange(link->relay, link->client, fight, now) && take_events(link);
    rm_pump(link->client);
    if (!take_events(link))
        return false;
    bool answered = rm_flush(link->client, PATIENCE_MS) == RM_OK;
    return take_events(link) && (answered || complain("%s", rm_last_error(link->client)));
}
