#include "auth/secrets.h"

#include <stdlib.h>
#include <string.h>

#include "formats/text.h"

#define BLANKS " \t\r\n"

/* Blanks around a secret are trimmed, since an editor probably added them. */
static bool add_secret(struct secrets *secrets, const char *key, size_t length, const char *source,
                       struct text_position position, struct problem *problem)
{
    for (; length > 0 && strchr(BLANKS, *key); length--)
        key++;
    while (length > 0 && strchr(BLANKS, key[length - 1]))
        length--;
    if (length == 0)
        return true;
    if (length < LEAST_SECRET_BYTES || length >= SECRET_SIZE)
        return problem_at(problem, source, position,
                          "a secret needs %d to %d bytes; make one with: openssl rand -hex 32",
                          LEAST_SECRET_BYTES, SECRET_SIZE - 1);
    if (secrets->count == MAX_SECRETS)
        return problem_at(problem, source, position, "at most %d secrets can be valid at once",
                          MAX_SECRETS);
    memcpy(secrets->keys[secrets->count++], key, length);
    return true;
}

static bool read_variable(struct secrets *secrets, const char *name, struct problem *problem)
{
    const char *key = getenv(name);
    return !key || add_secret(secrets, key, strlen(key), name, WHOLE_FILE, problem);
}

static bool read_file(struct secrets *secrets, const char *path, struct problem *problem)
{
    struct text text;
    if (!text_load(&text, path, 1, problem))
        return false;
    bool fine = true;
    struct text_position position = TEXT_START;
    for (size_t at = 0; fine && at < text.length; position.line++) {
        size_t length = strcspn(text.bytes + at, "\n");
        bool is_comment = text.bytes[at + strspn(text.bytes + at, " \t")] == '#';
        fine = is_comment || add_secret(secrets, text.bytes + at, length, path, position, problem);
        at += length + 1;
    }
    text_free(&text);
    return fine &&
           (secrets->count > 0 || problem_at(problem, path, WHOLE_FILE, "it holds no secret"));
}

bool secrets_load(struct secrets *secrets, const char *path, struct problem *problem)
{
    *secrets = (struct secrets){0};
    if (path)
        return read_file(secrets, path, problem);
    if (!read_variable(secrets, SECRET_VARIABLE, problem))
        return false;
    /* An empty variable is more likely a script's failed look-up than a wish for no protection. */
    if (secrets->count == 0 && (getenv(SECRET_VARIABLE) || getenv(OLD_SECRET_VARIABLE)))
        return problem_at(problem, SECRET_VARIABLE, WHOLE_FILE, "it is empty");
    return read_variable(secrets, OLD_SECRET_VARIABLE, problem);
}
