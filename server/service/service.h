/* Message bytes in, message bytes out. The service does no I/O and reads no clock: its host
 * moves the bytes, runs the jobs and tells it the time, all from one thread. */
#pragma once

#include "service/credentials.h"
#include "service/job.h"
#include "wire/buffer.h"

struct service;
struct connection;

struct service_settings {
    bool has_store;
    bool takes_admin_commands;
    uint32_t max_connections;
    uint32_t max_encounters; /* per connection */
    size_t max_bytes;        /* per connection, for its encounters and jobs */
    uint32_t max_rate;       /* requests a second, per connection; 0 for any */
    uint32_t max_jobs;       /* under way; one connection may have a quarter */
    uint32_t hello_ms;       /* to wait for Hello; 0 waits for ever */
    uint32_t silence_ms;     /* to wait for any later message; 0 waits for ever */
    uint32_t load_ms;        /* to wait for a player's record before using defaults */

    /* Returns why a token proves nothing, or NULL. Without this, every client is an admin. */
    const char *(*verify)(void *verifier, const char *token, struct credentials *credentials);
    void *verifier;
};

struct service_settings service_defaults(void);

/* NULL when out of memory. Free it only after every connection is dropped and every job is back. */
struct service *service_new(struct rulebook *rules, const struct service_settings *settings);
void service_free(struct service *service);

/* Tells the time on any steady clock, and acts on what is overdue. Call it every 50 ms or so. */
void service_tick(struct service *service, uint64_t now_ms);

/* Each fight takes them up at its next frame. False, with nothing changed, when out of memory. */
bool service_set_rules(struct service *service, struct rulebook *rules);
void service_note_failed_reload(struct service *service);

/* A recording's records gather in a batch, for the host to write and clear. */
void service_start_recording(struct service *service, const struct recording_scope *scope);
void service_stop_recording(struct service *service, const char *why);
struct recording_batch *service_recording_batch(struct service *service);
const char *service_recording_ended(const struct service *service); /* why; or NULL */

struct recording_tally {
    size_t encounters, left_out;
};
struct recording_tally service_recording_tally(const struct service *service);

/* The jobs that are due, as a list. Each must come back to service_finish_jobs. Those that write
 * must run in this order, and the others in any. */
struct job *service_take_jobs(struct service *service);
void service_finish_jobs(struct service *service, struct job *jobs);

/* Once every connection is dropped: all the jobs that are left, with none held back. */
struct job *service_take_last_jobs(struct service *service);

/* The store will write nothing for a while, so reads stop waiting for their players' results. */
void service_let_reads_overtake(struct service *service);

/* Sends GoAway on every connection. Each is finished once its jobs are answered. */
void service_go_away(struct service *service);

/* The `owner` of a connection that may have new output or work, or have finished; NULL after the
 * last. */
void *service_next_to_flush(struct service *service);

/* NULL when out of memory. One past the limit gets a refusal, and is finished at once. */
struct connection *connection_accept(struct service *service, void *owner);
void connection_drop(struct connection *connection);

/* Before its first bytes. Whatever token it shows, or none, it can only play as a guest and ask
 * about strangers. */
void connection_hold_to_guests(struct connection *connection);

/* Takes any bytes, however they are split, and answers one turn's worth of what has come. */
void connection_receive(struct connection *connection, const uint8_t *bytes, size_t size);

/* No more bytes will come. The connection is finished once it has answered those that did. */
void connection_end_input(struct connection *connection);

/* The host consumes what it has sent. */
struct buffer *connection_output(struct connection *connection);

/* Messages are waiting. The host should let the others have a turn, then call connection_receive
 * with no bytes. */
bool connection_has_work(const struct connection *connection);

/* False while messages are waiting or too much output is unsent: the host should stop reading. */
bool connection_wants_input(const struct connection *connection);

/* The host should send the output, then close the connection. */
bool connection_is_finished(const struct connection *connection);
