/* Reports a fight log to a daemon. The whole log is checked before any of it is sent. */
#include <ringmaster.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/difficulty/ask.h"
#include "cli/difficulty/fitting.h"
#include "cli/difficulty/progress.h"
#include "formats/fight_ids.h"

#define BATCH 1000
#define PATIENCE_MS 10000
#define SLICE_MS 100
#define ASKED 0 /* a strength that no listed type has */

struct import {
    const char *path;
    struct fight_log log;
    rm_client *client;
    size_t added, known;
    bool ever_connected;

    /* The requests of this batch, and the rows that they came from. */
    rm_request_id requests[BATCH];
    const struct fight_row *rows[BATCH];
    size_t pending;
};

static bool refuse_row(const struct import *import, const rm_event *event)
{
    for (size_t i = 0; i < import->pending; i++) {
        if (import->requests[i] == event->request) {
            fprintf(stderr, "%s:%zu:%zu: %s\n", import->path, (size_t)import->rows[i]->line,
                    (size_t)import->rows[i]->enemies_column, event->message);
            return false;
        }
    }
    return complain("%s", event->message);
}

static bool take_event(struct import *import, const rm_event *event)
{
    import->ever_connected |= event->kind == RM_EVENT_CONNECTED;
    if (event->kind == RM_EVENT_RECORDED) {
        ++*(event->already_known ? &import->known : &import->added);
        progress_of_fights(import->added + import->known, import->log.count, false);
    }
    if (event->kind == RM_EVENT_DISCONNECTED && !import->ever_connected)
        return complain("%s; is ringmasterd running?", event->message);
    return event->kind != RM_EVENT_ERROR || refuse_row(import, event);
}

static bool finish_batch(struct import *import)
{
    for (int quiet_ms = 0; quiet_ms < PATIENCE_MS; quiet_ms += SLICE_MS) {
        size_t recorded = import->added + import->known;
        rm_status status = rm_flush(import->client, SLICE_MS);
        for (const rm_event *event; (event = rm_next_event(import->client));)
            if (!take_event(import, event))
                return false;
        if (status == RM_OK) {
            import->pending = 0;
            return true;
        }
        if (import->added + import->known > recorded)
            quiet_ms = 0;
    }
    return complain("%s", rm_last_error(import->client));
}

static bool note_request(struct import *import, rm_status status, const struct fight_row *row)
{
    if (status != RM_OK)
        return complain("%s", rm_last_error(import->client));
    import->rows[import->pending++] = row;
    return import->pending < BATCH || finish_batch(import);
}

/* A prediction writes nothing, so it is a safe way to ask whether the daemon knows a type. */
static bool ask_about_new_types(struct import *import, const struct fight_row *row,
                                const struct group *enemies, struct baseline *listed)
{
    for (size_t i = 0; i < enemies->kinds; i++) {
        const char *name = enemies->members[i].name;
        struct type_strength *type =
            named_find(listed->types, listed->type_count, sizeof *type, name);
        if (type->strength == ASKED)
            continue;
        type->strength = ASKED;
        const rm_question question = {.size = sizeof question, .enemies = name};
        if (!note_request(import,
                          rm_predict(import->client, &question, &import->requests[import->pending]),
                          row))
            return false;
    }
    return true;
}

static bool check_types(struct import *import)
{
    const struct samples samples = samples_in(&import->log, NULL);
    struct baseline listed;
    const char *fault = baseline_list_types(&listed, &samples);
    struct group enemies = {0};
    bool fine = !fault || complain("%s", fault);
    for (size_t i = 0; fine && i < import->log.count; i++) {
        const struct fight_row *row = &import->log.fights[i];
        fine = (fight_enemies(row, &enemies) || complain("out of memory")) &&
               ask_about_new_types(import, row, &enemies, &listed);
    }
    group_free(&enemies);
    baseline_free(&listed);
    return fine && finish_batch(import);
}

static bool report(struct import *import, const struct fight_row *row)
{
    const rm_result result = {
        .size = sizeof result,
        .id = row->id,
        .player = row->player,
        .enemies = row->enemies,
        .party = row->party,
        .difficulty = row->difficulty,
    };
    rm_status status = rm_report(import->client, &result, &import->requests[import->pending]);
    return note_request(import, status, row);
}

static bool report_all(struct import *import)
{
    bool fine = true;
    for (size_t i = 0; fine && i < import->log.count; i++)
        fine = report(import, &import->log.fights[i]);
    if (!fine || !finish_batch(import))
        return complain("stopped after %zu of %zu fights; run it again to finish",
                        import->added + import->known, import->log.count);
    printf("%s: %zu new fight%s, %zu already known\n", import->path, import->added,
           plural(import->added), import->known);
    return true;
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *server = DEFAULT_ADDRESS;
    const struct flag flags[] = {SERVER_FLAG(server), {0}};
    struct import import = {.path = command_parse(command, flags, argc, argv)};
    struct problem problem;
    if (!fight_log_load(&import.log, import.path, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    rm_options options = client_options();
    options.max_requests = BATCH;
    import.client = rm_connect(server, &options);
    bool imported = (fight_ids_fill(&import.log) || complain("out of memory")) &&
                    check_types(&import) && report_all(&import);
    rm_disconnect(import.client);
    fight_log_free(&import.log);
    return imported ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command import_command = {"import", "LOG.csv",
                                       "Reports a log of past fights to a running daemon", run};
