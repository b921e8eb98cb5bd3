/* Decodes RFC 4648's base64. It is written out because WebAssembly has no library for it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The room that decoding needs. */
#define BASE64_DECODED_SIZE(length) ((length) / 4 * 3 + 3)

/* Takes either alphabet, with or without padding and white space. False for any other text. */
bool base64_decode(unsigned char *bytes, size_t *count, const char *text, size_t length);
