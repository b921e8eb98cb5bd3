#include "auth/base64url.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_+/"

static void replace(char *text, size_t length, char from, char to)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == from)
            text[i] = to;
}

static size_t without_padding(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == '=')
        length--;
    return length;
}

size_t base64url_encode(char *text, const void *bytes, size_t count)
{
    size_t length = crypto_to_base64(text, bytes, count);
    length = without_padding(text, length);
    text[length] = '\0';
    replace(text, length, '+', '-');
    replace(text, length, '/', '_');
    return length;
}

bool base64url_is_valid(const char *text, size_t length)
{
    length = without_padding(text, length);
    return length % 4 != 1 && strspn(text, DIGITS) >= length;
}

char *base64url_decode(const char *text, size_t length, size_t *count)
{
    length = without_padding(text, length);
    size_t padded = (length + 3) / 4 * 4;
    /* The bytes come first, and then the text in plain base64. */
    char *bytes = malloc(2 * padded + 1);
    if (!bytes)
        return NULL;
    char *plain = bytes + padded;
    memset(plain, '=', padded);
    memcpy(plain, text, length);
    plain[padded] = '\0';
    replace(plain, length, '-', '+');
    replace(plain, length, '_', '/');
    crypto_from_base64(bytes, plain, padded);
    *count = length * 3 / 4;
    return bytes;
}
