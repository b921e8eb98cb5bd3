/* One Admin request, over a blocking connection. The SDK has no such call: games do not need it. */
#pragma once

#include "wire/arena.h"
#include "wire/framing.h"

/* The daemon's answer, allocated in `arena`; or NULL, after printing why. */
const Pb__Administered *call_admin(const char *server, Pb__Admin *admin, struct arena *arena);
