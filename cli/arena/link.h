/* The arena's client. It waits for every answer, so a seed plays the same on any machine. */
#pragma once

#include "cli/arena/match.h"

/* False, having said why, to end the game. */
typedef bool event_taker(void *context, const rm_event *event);

struct link {
    rm_client *client;
    struct relay *relay; /* NULL on a perfect link */
    event_taker *take;
    void *context;
    bool ever_connected;
    int opens;
};

/* These two print the cause of a failure. Close the link either way. */
bool link_connect(struct link *link, const struct match_settings *settings, event_taker *take,
                  void *context);
bool link_exchange(struct link *link, const rm_encounter *fight, game_ms now);
void link_close(struct link *link);
