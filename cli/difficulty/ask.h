/* What the commands that put one question to a daemon share. */
#pragma once

#include <ringmaster.h>

#include "cli/command.h"
#include "wire/address.h"

#define SERVER_FLAG(variable)                                                                   \
    {                                                                                           \
        "server", "HOST:PORT", "the daemon (default: " DEFAULT_ADDRESS ")", .text = &(variable) \
    }
#define JSON_FLAG(variable)                                       \
    {                                                             \
        "json", NULL, "prints one JSON object", .on = &(variable) \
    }

rm_client *connect_to(const char *server);

/* Waits for the answer. `asked` is the status of the call that asked. NULL after printing why. */
const rm_event *await_answer(rm_client *client, rm_status asked);
