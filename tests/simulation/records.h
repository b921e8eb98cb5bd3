/* A look inside the store that was opened last, even if it is in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Call it before the store is opened. */
void records_follow(void);

/* In between, each new store begins as a copy of the one that is open now. */
bool records_start_copying(void);
void records_stop_copying(void);

/* The first value that the query gives, or SQLite's complaint. */
const char *records_query(char *text, size_t size, const char *sql);
