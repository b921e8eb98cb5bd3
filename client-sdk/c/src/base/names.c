#include "base/names.h"

#include <string.h>

/* Not tolower, which follows the game's locale. */
static int in_lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool is_same_name(const char *one, const char *other)
{
    for (; in_lower_case(*one) == in_lower_case(*other); one++, other++)
        if (*one == '\0')
            return true;
    return false;
}

/* The length of the UTF-8 character at `bytes`, or 0 if it is malformed. */
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while (length < 5 && bytes[0] & (0x80U >> length))
        length++;
    if (length < 2 || length > 4)
        return length == 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least_for_length[length] || code > 0x10ffff || surrogate ? 0 : length;
}

const char *text_fault(const char *text, size_t size)
{
    if (text && strlen(text) >= size)
        return size == NAME_SIZE ? "is longer than 63 bytes" : "is longer than 127 bytes";
    for (const unsigned char *at = (const unsigned char *)text; at && *at;) {
        size_t length = character_length(at);
        if (length == 0)
            return "is not valid UTF-8";
        if (*at < ' ' || *at == 0x7f)
            return "holds a control character";
        at += length;
    }
    return NULL;
}

rm_status check_text(rm_client *client, const char *text, size_t size, const char *what)
{
    const char *fault = text_fault(text, size);
    return fault ? fail(client, RM_ERROR_INVALID, "%s %s", what, fault) : RM_OK;
}
