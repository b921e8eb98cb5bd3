/* Plays a recording through a service of its own, and compares each reply with the recorded one.
 * It shares nothing, so any thread may run one. */
#pragma once

#include "formats/problem.h"
#include "service/inspect.h"

struct replay;

enum replay_step {
    REPLAY_SAME,    /* a frame gave the recorded orders */
    REPLAY_DIFFERS, /* it gave others; the replay can go on */
    REPLAY_END,
    REPLAY_CUT, /* the file ends inside a record */
    REPLAY_FAILED,
};

/* `only` is an encounter's number, or 0 for all. The path and the problem must outlast it. */
struct replay *replay_open(const char *path, uint64_t only, struct problem *problem);
void replay_close(struct replay *replay);

/* Plays on to the next frame, or to an Open that differs. The listed encounter is as it was after
 * it, which may be NULL if it differs. The problem describes a difference, a cut or a failure. */
enum replay_step replay_next(struct replay *replay, struct listed_encounter *listed);

/* How many encounters it has opened so far. */
size_t replay_encounters(const struct replay *replay);
