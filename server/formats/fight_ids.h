/* Gives every logged fight an id, so that importing a log twice teaches nothing twice. */
#pragma once

#include "formats/fight_log.h"

/* Fills in the empty ids, and refuses an id that one player has on two different fights. */
bool fight_ids_assign(struct fight_log *log, const char *path, struct problem *problem);
