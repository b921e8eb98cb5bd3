/* Reports a fight log to a daemon. The whole log is checked before any of it is sent. */
#include <ringmaster.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/difficulty/ask.h"
#include "cli/difficulty/fitting.h"
#include "cli/difficulty/log_stages.h"
#include "cli/difficulty/progress.h"
#include "cli/difficulty/similar_players.h"
#include "formats/fight_ids.h"

#define BATCH 1000
#define PATIENCE_MS 10000
#define SLICE_MS 100
#define ASKED 0 /* a strength that no listed type has */

struct import {
    const char *path;
    struct fight_log log;
    struct log_stages stages;
    rm_client *client;
    size_t added, known;
    bool ever_connected;
    bool asking_about_stages; /* so this batch has a request for each of `stages` */

    /* The requests of this batch, and the rows that they came from. */
    rm_request_id requests[BATCH];
    const struct fight_row *rows[BATCH];
    size_t pending;
};

/* A 0.1.0 daemon takes a fight without its details, as it always has. Without its enemies' levels
 * a fight would teach the wrong thing. The SDK tells these apart only in words. */
static bool only_loses_details(const rm_event *event)
{
    return event->request == 0 && strstr(event->message, "needs a daemon newer than") &&
           !strstr(event->message, "rm_spawn_at_level");
}

static bool take_error(struct import *import, const rm_event *event)
{
    if (only_loses_details(event)) {
        fprintf(stderr, "%s: warning: %s\n", import->path, event->message);
        return true;
    }
    size_t at = 0;
    while (at < import->pending && import->requests[at] != event->request)
        at++;
    if (at == import->pending)
        return complain("%s", event->message);
    if (import->asking_about_stages && event->status == RM_ERROR_UNKNOWN_NAME) {
        import->stages.list[at].is_unknown = true;
        return true;
    }
    fprintf(stderr, "%s:%zu:%zu: %s\n", import->path, (size_t)import->rows[at]->line,
            (size_t)import->rows[at]->enemies_column, event->message);
    return false;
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
    return event->kind != RM_EVENT_ERROR || take_error(import, event);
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
    struct logged_samples from = {.log = &import->log};
    const struct samples samples = samples_in(&from, NULL);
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

/* The types are known by now, so a name that a prediction is refused for is its stage's. */
static bool check_stages(struct import *import)
{
    _Static_assert(MAX_LOG_STAGES < BATCH, "the questions must make one batch");
    log_stages_list(&import->stages, &import->log);
    import->asking_about_stages = true;
    for (size_t i = 0; i < import->stages.count; i++) {
        const struct fight_row *row = import->stages.list[i].first;
        const rm_question question = {
            .size = sizeof question,
            .enemies = row->enemies,
            .stage = row->stage,
        };
        rm_status status = rm_predict(import->client, &question, &import->requests[i]);
        if (!note_request(import, status, row))
            return false;
    }
    if (!finish_batch(import))
        return false;
    import->asking_about_stages = false;
    log_stages_warn(&import->stages, import->path);
    return true;
}

static rm_member member_of(const struct context *context, rm_fact room[static MAX_FACTS])
{
    for (size_t i = 0; i < context->count; i++) {
        const struct fact *fact = &context->facts[i];
        room[i] = (rm_fact){fact->name, *fact->word ? fact->word : NULL, fact->number};
    }
    return (rm_member){
        .size = sizeof(rm_member),
        .start_health = context->start_health,
        .context = room,
        .context_count = context->count,
    };
}

static bool report(struct import *import, const struct fight_row *row)
{
    struct fact facts[MAX_FACTS];
    rm_fact sent_facts[MAX_FACTS];
    const struct context context = fight_context(&import->log, row, facts);
    const rm_member member = member_of(&context, sent_facts);
    const rm_result result = {
        .size = sizeof result,
        .id = row->id,
        .player = row->player,
        .enemies = row->enemies,
        .party = row->party,
        .difficulty = row->difficulty,
        .outcome = (rm_outcome)row->outcome,
        .stage = row->stage,
        .label = row->label,
        .party_size = row->party_size,
        .played_at_s = row->played_at_s,
        .member = context.start_health > 0 || context.count > 0 ? &member : NULL,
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
    printf("%s: %zu new fight%s, %zu already known", import->path, import->added,
           plural(import->added), import->known);
    if (import->log.abandoned > 0)
        printf(", %zu abandoned", import->log.abandoned);
    putchar('\n');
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
    fight_log_warn(&import.log, stderr);
    rm_options options = client_options();
    options.max_requests = BATCH;
    import.client = rm_connect(server, &options);
    bool imported = warn_of_similar_players(&import.log, import.path) &&
                    (fight_ids_fill(&import.log) || complain("out of memory")) &&
                    check_types(&import) && check_stages(&import) && report_all(&import);
    rm_disconnect(import.client);
    fight_log_free(&import.log);
    return imported ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command import_command = {"import", "LOG.csv",
                                       "Reports a log of past fights to a running daemon", run};
