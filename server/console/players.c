/* The players on record, and all that is shown of one. */
#include "console/state.h"

#include <string.h>

#include "console/matrix.h"
#include "console/player_search.h"

#define MAX_HISTORY 200

struct roll {
    struct inquiry inquiry;
    struct folded_name start;
    bool can_match;
    char from[PAGE_START_SIZE];
    struct player_page page;
};

struct dossier {
    struct inquiry inquiry;
    char name[LABEL_SIZE];
    struct rulebook *rules;
    bool known;
    struct knowledge knowledge;
    struct logged_fight fights[MAX_HISTORY];
    size_t fight_count;
};

static bool read_roll(struct store_task *store_task, struct store *store)
{
    struct roll *roll = (struct roll *)store_task;
    return !roll->can_match || find_players(store, &roll->start, roll->from, &roll->page);
}

static void describe_roll(struct task *task)
{
    struct roll *roll = (struct roll *)task;
    const struct player_page *page = &roll->page;
    json_t *players = json_array();
    for (size_t i = 0; i < page->count; i++) {
        const struct listed_player *player = &page->players[i];
        add_item(&players, json_pack("{so sI sb sf}", "name", lenient_string(player->name),
                                     "fights", (json_int_t)player->fights, "pinned",
                                     player->standing.pinned, "skill", player->standing.skill));
    }
    json_t *next = *page->next ? lenient_string(page->next) : json_null();
    inquiry_answer(&roll->inquiry, json_pack("{so so}", "players", players, "next", next));
}

enum MHD_Result serve_players(struct http_request *request)
{
    const char *from = parameter(request, "from");
    size_t length = strlen(from);
    if (length >= PAGE_START_SIZE || utf8_valid_length(from, length) < length)
        return reply_text(request, MHD_HTTP_BAD_REQUEST, "no page of players begins there");
    struct roll *roll = inquiry_new(
        request, sizeof *roll,
        (struct task){.store_task.run = read_roll, .lane = LANE_PLAYERS, .work = describe_roll});
    if (!roll)
        return reply_busy(request);
    roll->can_match = fold_player_search(parameter(request, "search"), &roll->start);
    name_copy(roll->from, sizeof roll->from, from);
    return inquiry_begin(request);
}

static void forget(struct dossier *dossier)
{
    knowledge_free(&dossier->knowledge);
    while (dossier->fight_count > 0)
        group_free(&dossier->fights[--dossier->fight_count].enemies);
}

static bool read_dossier(struct store_task *store_task, struct store *store)
{
    struct dossier *dossier = (struct dossier *)store_task;
    bool needs_lessons = dossier->rules->difficulty.learner == LEARNER_PAPER;
    forget(dossier); /* a store task may run twice */
    return store_load_knowledge(store, dossier->name,
                                needs_lessons ? WITH_LESSONS : WITHOUT_LESSONS, &dossier->knowledge,
                                &dossier->known) &&
           store_load_history(store, dossier->name, dossier->fights, MAX_HISTORY,
                              &dossier->fight_count);
}

static json_t *describe_logged(const struct logged_fight *fight)
{
    const char *outcome = fight->outcome == OUTCOME_VICTORY  ? "victory"
                          : fight->outcome == OUTCOME_DEFEAT ? "defeat"
                                                             : "";
    return json_pack("{sI sI ss so sf sf sf sf}", "number", (json_int_t)fight->number, "at",
                     (json_int_t)fight->recorded_at_s, "outcome", outcome, "enemies",
                     describe_group(&fight->enemies), "party", fight->party, "difficulty",
                     fight->difficulty, "predicted", fight->predicted, "baseline", fight->baseline);
}

static void describe_dossier(struct task *task)
{
    struct dossier *dossier = (struct dossier *)task;
    const struct knowledge *knowledge = &dossier->knowledge;
    if (!dossier->known) {
        inquiry_refuse(&dossier->inquiry, MHD_HTTP_NOT_FOUND,
                       "this player has no record yet, or it was erased; "
                       "one begins with their next result");
        return;
    }
    json_t *history = json_array();
    for (size_t i = dossier->fight_count; i-- > 0;)
        add_item(&history, describe_logged(&dossier->fights[i]));
    json_t *matrix =
        describe_matrix(dossier->rules, knowledge, dossier->fights, dossier->fight_count);
    json_t *json = json_pack("{sI sb sf ss so so}", "fights", (json_int_t)knowledge->fights,
                             "pinned", knowledge->pinned, "skill", knowledge->ability.skill,
                             "learner", learner_names[dossier->rules->difficulty.learner],
                             "history", history, "matrix", matrix);
    if (!write_exact_json(&dossier->inquiry.body, json)) /* two parties may differ by a hair */
        task->failure = "out of memory";
}

static void release_dossier(struct inquiry *inquiry)
{
    struct dossier *dossier = (struct dossier *)inquiry;
    forget(dossier);
    rulebook_release(dossier->rules);
}

enum MHD_Result serve_player(struct http_request *request)
{
    const char *name = parameter(request, "name");
    if (name_fault(name, strlen(name), LABEL_SIZE))
        return reply_text(request, MHD_HTTP_BAD_REQUEST, "no player can have that name");
    struct dossier *dossier = inquiry_new(request, sizeof *dossier,
                                          (struct task){.store_task.run = read_dossier,
                                                        .lane = LANE_PLAYERS,
                                                        .work = describe_dossier});
    if (!dossier)
        return reply_busy(request);
    name_copy(dossier->name, sizeof dossier->name, name);
    dossier->rules = rulebook_retain(service_rules(request->console->host.service));
    dossier->inquiry.release = release_dossier;
    return inquiry_begin(request);
}
