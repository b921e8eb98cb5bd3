/* Plays a recording through a service of its own, and compares each reply with the recorded one.
 * It shares nothing, so any thread may run one. */
#pragma once

#include "formats/problem.h"
#include "replay/frame_store.h"
#include "replay/timeline.h"
#include "service/inspect.h"

struct replay;

enum replay_step {
    REPLAY_SAME,    /* a frame gave the recorded orders */
    REPLAY_DIFFERS, /* it gave others; the replay can go on */
    REPLAY_PASSED,  /* a record that is no frame, or another encounter's */
    REPLAY_END,
    REPLAY_CUT, /* the file ends inside a record */
    REPLAY_FAILED,
};

/* `only` is an encounter's number, or 0 for all. The path and the problem must outlast it. */
struct replay *replay_open(const char *path, uint64_t only, struct problem *problem);
void replay_close(struct replay *replay);

/* Plays on to the next frame, or to an Open that differs. `listed->encounter` is NULL if today's
 * engine refused it. The problem describes a difference, a cut or a failure. */
enum replay_step replay_next(struct replay *replay, struct listed_encounter *listed);

/* The same, but it reads just one record, and so may give REPLAY_PASSED. */
enum replay_step replay_record(struct replay *replay, struct listed_encounter *listed);

/* Between these two the file is closed. The second is false if it is no longer the same file.
 * After REPLAY_END or REPLAY_CUT, a replay that is resumed goes on with what has been added. */
void replay_pause(struct replay *replay);
bool replay_resume(struct replay *replay);

/* For a replay of one encounter, before its first step: it adds each frame to both. */
void replay_keep(struct replay *replay, struct frame_store *frames, struct timeline *timeline);

/* For a replay of one encounter: how it stood after the last step, with the orders that were
 * recorded, whatever today's engine decided. */
const struct encounter_view *replay_view(const struct replay *replay);

/* After a difference: lines that show an order as recorded and as replayed. May be empty. */
const char *replay_detail(const struct replay *replay);

/* How many encounters it has opened so far. */
size_t replay_encounters(const struct replay *replay);

/* How many of the file's bytes it has played, and about how many it holds in memory. */
uint64_t replay_offset(const struct replay *replay);
size_t replay_bytes(const struct replay *replay);

/* The release that wrote the file. */
const char *replay_release(const struct replay *replay);
