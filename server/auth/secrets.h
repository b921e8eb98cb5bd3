/* The keys that sign tokens. No error message ever quotes a key. */
#pragma once

#include "formats/problem.h"

#define SECRET_VARIABLE "RINGMASTER_SECRET"
#define OLD_SECRET_VARIABLE "RINGMASTER_OLD_SECRET"

enum {
    MAX_SECRETS = 2,
    LEAST_SECRET_BYTES = 32, /* what RFC 7518 asks of a key for HS256 */
    SECRET_SIZE = 1024,
};

/* The first secret signs new tokens, and any of them verifies. */
struct secrets {
    char keys[MAX_SECRETS][SECRET_SIZE];
    int count;
};

/* Reads the file's lines or, if `path` is NULL, the environment, which may hold no secret. */
bool secrets_load(struct secrets *secrets, const char *path, struct problem *problem);
