#include "formats/base64.h"

static int digit_of(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9')
        return letter - '0' + 52;
    if (letter == '+' || letter == '-')
        return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

bool base64_decode(unsigned char *bytes, size_t *count, const char *text, size_t length)
{
    unsigned bits = 0;
    int bit_count = 0;
    bool padded = false;
    *count = 0;
    for (const char *end = text + length; text < end; text++) {
        padded |= *text == '=';
        if (*text == '=' || *text == ' ' || *text == '\t' || *text == '\n' || *text == '\r')
            continue;
        int digit = digit_of(*text);
        if (digit < 0 || padded)
            return false;
        bits = bits << 6 | (unsigned)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*count)++] = (unsigned char)(bits >> bit_count);
        }
    }
    return bit_count < 6;
}
