/* Holds what wire/ reads and writes by hand to what protobuf-c gives. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Which of the hand-written paths took a message. */
struct taken {
    bool frame_read, frame_written, orders_read;
};

/* Tries any bytes as a ClientMessage and as a ServerMessage, and aborts on a disagreement. */
struct taken require_agreement(const uint8_t *bytes, size_t size);
