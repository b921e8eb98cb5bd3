#include "auth/tokens.h"

#include <jansson.h>
#include <jwt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define AUDIENCE "ringmaster"
#define LONGEST_LIFE_S 4e9

/* The year 5138. A later time was surely written in milliseconds. */
#define LATEST_TIME_S 1e11

/* An issuer's clock may run a little ahead of ours. */
#define CLOCK_SLACK_S 60

char *token_issue(const struct secrets *secrets, const struct credentials *credentials)
{
    const char *key = secrets->keys[0];
    long expiry = time(NULL) + (long)(credentials->valid_for_ms / 1000);
    jwt_t *jwt = NULL;
    bool made =
        jwt_new(&jwt) == 0 &&
        jwt_set_alg(jwt, JWT_ALG_HS256, (const unsigned char *)key, (int)strlen(key)) == 0 &&
        jwt_add_grant(jwt, "role", clearance_name(credentials->clearance)) == 0 &&
        jwt_add_grant_int(jwt, "exp", expiry) == 0 &&
        (!*credentials->player || jwt_add_grant(jwt, "sub", credentials->player) == 0);
    char *token = made ? jwt_encode_str(jwt) : NULL;
    jwt_free(jwt);
    return token;
}

/* libjwt accepts whichever algorithm the token names, so we must insist on HS256. */
static json_t *claims_signed_with(const char *key, const char *token)
{
    jwt_t *jwt = NULL;
    if (jwt_decode(&jwt, token, (const unsigned char *)key, (int)strlen(key)) != 0)
        return NULL;
    char *text = jwt_get_alg(jwt) == JWT_ALG_HS256 ? jwt_get_grants_json(jwt, NULL) : NULL;
    json_t *claims = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    jwt_free(jwt);
    return claims;
}

static const char *read_times(const json_t *claims, struct credentials *credentials)
{
    const json_t *expiry = json_object_get(claims, "exp");
    double now_s = (double)time(NULL);
    if (!json_is_number(expiry))
        return "the token has no expiry, as a number in its claim exp";
    if (json_number_value(expiry) <= now_s)
        return "the token has expired";
    if (json_number_value(expiry) >= LATEST_TIME_S)
        return "the token's claim exp must be in seconds, not milliseconds";
    const json_t *start = json_object_get(claims, "nbf");
    if (start && !json_is_number(start))
        return "the token's claim nbf must be a number";
    if (json_number_value(start) > now_s + CLOCK_SLACK_S)
        return "the token is not valid yet";
    credentials->valid_for_ms =
        (uint64_t)(1000 * fmin(json_number_value(expiry) - now_s, LONGEST_LIFE_S));
    return NULL;
}

static bool names_us(const json_t *audience)
{
    return json_is_string(audience) && strcmp(json_string_value(audience), AUDIENCE) == 0;
}

/* A login service may sign other services' tokens with the same secret. */
static bool is_meant_for_us(const json_t *claims)
{
    const json_t *audience = json_object_get(claims, "aud");
    for (size_t i = 0; i < json_array_size(audience); i++)
        if (names_us(json_array_get(audience, i)))
            return true;
    return !audience || names_us(audience);
}

static const char *read_holder(const json_t *claims, struct credentials *credentials)
{
    const char *role = json_string_value(json_object_get(claims, "role"));
    const json_t *subject = json_object_get(claims, "sub");
    enum clearance clearance = 0;
    while (clearance < CLEARANCE_COUNT && !(role && strcmp(role, clearance_name(clearance)) == 0))
        clearance++;
    if (clearance == CLEARANCE_COUNT)
        return "the token's claim role must be player, server or admin";
    credentials->clearance = clearance;
    if (clearance != CLEARANCE_PLAYER)
        return NULL;
    if (!json_is_string(subject) ||
        name_fault(json_string_value(subject), json_string_length(subject), LABEL_SIZE))
        return "a player's token needs their name in its claim sub";
    name_copy(credentials->player, sizeof credentials->player, json_string_value(subject));
    return NULL;
}

const char *token_verify(const struct secrets *secrets, const char *token,
                         struct credentials *credentials)
{
    *credentials = (struct credentials){0};
    if (!*token)
        return "this server needs a token";
    if (token[strcspn(token, " \t\r\n")])
        return "the token has a space or a line break in it";
    json_t *claims = NULL;
    for (int i = 0; i < secrets->count && !claims; i++)
        claims = claims_signed_with(secrets->keys[i], token);
    if (!claims)
        return "the token is not a JWT signed with HS256 and this server's secret";
    const char *fault = is_meant_for_us(claims) ? read_times(claims, credentials)
                                                : "the token's claim aud does not name " AUDIENCE;
    if (!fault)
        fault = read_holder(claims, credentials);
    json_decref(claims);
    return fault;
}
