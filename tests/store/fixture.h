/* A small model, and short ways to record, ask and look, for the store's tests. */
#pragma once

#include "store/store.h"
#include "support/suite.h"

/* The paper learner over brute (30), grunt (5), O'Hare (8) and sniper (12). */
struct difficulty_model test_model(void);

/* With all of a calibration's terms: brute, grunt, a harmless dummy and a priest who only heals. */
struct difficulty_model calibrated_model(struct crowd_limits limits);

struct store *open_store_with(const struct difficulty_model *model);
struct store *open_store(void);

/* A victory of one player with a party of 1; `player` may be NULL. */
struct fight_result fight_of(const char *player, const char *id, const char *enemies,
                             double difficulty);
/* Alice's, against a brute. The facts stay the caller's. */
struct fight_result fight_with_facts(struct fact *facts, size_t count, int id, double difficulty);
void add_player(struct fight_result *fight, const char *player, double difficulty);
void free_fight(struct fight_result *fight);

/* In a transaction that the caller has begun. */
bool record_within(struct store *store, const struct fight_result *fight, bool *already_known);

/* These free the fight. `record` returns whether it was new. */
bool record(struct store *store, struct fight_result fight);
struct estimate estimate_of(struct store *store, struct fight_result fight);

struct estimate predict(struct store *store, const char *player, const char *enemies);

/* The rest come from on_sqlite.c or on_postgresql.c, whichever the program is linked with. */

const char *store_path(void);
long store_size(void);
long size_limit(void); /* for a player with 200 fights */

/* Faults. Each returns part of the message that it causes. */
const char *lock_out_writers(void);
void let_writers_in(void);
const char *break_commits(void);
void mend_commits(void);
const char *lose_transaction_at(const char *result_id);

void admin_run(const char *sql);

/* What a read-only connection sees: columns joined by '|', and rows by ';'. */
const char *query(const char *sql);

#define ck_assert_query(sql, expected) ck_assert_str_eq(query(sql), expected)
#define ck_assert_close(actual, expected) ck_assert_double_eq_tol(actual, expected, 1e-9)
