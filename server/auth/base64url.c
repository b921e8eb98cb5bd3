#include "auth/base64url.h"

#include <stdlib.h>
#include <string.h>

#include "formats/base64.h"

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
    unsigned char *bytes = malloc(BASE64_DECODED_SIZE(length));
    if (bytes)
        base64_decode(bytes, count, text, length);
    return (char *)bytes;
}
