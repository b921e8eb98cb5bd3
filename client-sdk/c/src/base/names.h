/* Names as a daemon judges them, so that a bad one fails the call that gives it. */
#pragma once

#include "base/client.h"

/* As in a rulebook, ASCII letter case does not tell names apart. */
bool is_same_name(const char *one, const char *other);

/* What a daemon would hold against this text, as the end of a sentence; or NULL. `size` counts the
 * final NUL, and is 64 or 128. No text, or none but that NUL, has no fault. */
const char *text_fault(const char *text, size_t size);
rm_status check_text(rm_client *client, const char *text, size_t size, const char *what);
