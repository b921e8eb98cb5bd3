/* The facts that a game attaches to a player. */
#pragma once

#include "base/client.h"

/* `owner` begins the path in an error, as in "members[2]."; it may be empty. */
rm_status check_context(rm_client *client, const char *owner, const rm_fact *facts, size_t count);

/* Of a checked context that is not empty: one block, with its texts. NULL when out of memory. */
rm_fact *copy_context(rm_client *client, const rm_fact *facts, size_t count);
