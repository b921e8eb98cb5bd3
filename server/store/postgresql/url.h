/* PostgreSQL URLs, handled so that no part of a password can reach a message. */
#pragma once

#include <stddef.h>

/* What is wrong with the URL, or NULL. libpq never quotes the password of a URL that passes. */
const char *url_fault(const char *url);

/* Writes the URL's user, host, port and database. */
void url_describe(const char *url, char *text, size_t size);
