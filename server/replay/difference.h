/* Comparing a recorded reply with the one that today's engine gave. */
#pragma once

#include "wire/arena.h"

/* Both are length-prefixed. Memories do not count, since any release may write its own kind.
 * If an actor's order differs, `detail` gets a line for each version of the first such. */
bool replies_agree(ProtobufCBinaryData recorded, ProtobufCBinaryData replayed, char *detail,
                   size_t size);
