/* How players come to a fight, as questions and results state it. The messages are in the client's
 * arena for encoding, and point to the texts that they were made from. */
#pragma once

#include "fight/state.h"

struct party {
    Pb__Member *members[MAX_PLAYERS];
    size_t member_count;
    double strength; /* the sum, if any member has one; or else 0 */
};

/* For one that has been checked. The arena remembers if memory ran out. */
Pb__Member *describe_member(struct arena *arena, const rm_member *member);

/* These check what the game gave. `owner` begins the path in an error, as in "member.". */
rm_status read_member_given(rm_client *client, const char *owner, const void *given,
                            Pb__Member **message);
rm_status read_party(rm_client *client, const rm_member *given, size_t member_count,
                     size_t player_count, struct party *party);
