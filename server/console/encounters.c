/* A page of the live encounters that match a search. */
#include "console/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "console/encounter_json.h"
#include "console/name_search.h"
#include "console/trace.h"

#define PAGE_SIZE 25
#define MAX_NUMBER_DIGITS 15

/* Encounters can be read only on the loop, so a search compares about this many names at a turn. */
#define NAMES_PER_SLICE 4000
#define NAMES_PER_ENCOUNTER 8 /* for fetching one */

struct listing {
    struct inquiry inquiry;
    uint64_t run;

    /* An encounter must meet each of these that is given. */
    struct name_search search;
    uint64_t number;             /* that the search spells, which is enough; or 0 */
    char player[LABEL_SIZE + 1]; /* an exact name; one too long stays too long */
    bool has_trace;
    struct trace trace; /* of a fight that it carries on */
    uint64_t after;

    uint64_t skip, matches;
    uint64_t reached; /* the number of the last that was considered */
    int budget;       /* for this slice */
    json_t *rows, *figures;
};

static bool involves(struct listing *listing, const struct encounter_summary *summary)
{
    const struct name_search *search = &listing->search;
    for (size_t i = 0; i < summary->player_count; i++)
        if (name_search_finds(search, summary->names[i], &listing->budget))
            return true;
    for (size_t i = 0; i < summary->fought->kinds; i++)
        if (name_search_finds(search, summary->fought->members[i].name, &listing->budget))
            return true;
    return name_search_finds(search, summary->stage->name, &listing->budget);
}

static bool has_player(const struct encounter_summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->player_count; i++)
        if (strcmp(summary->names[i], name) == 0)
            return true;
    return false;
}

static bool is_wanted(struct listing *listing, struct listed_encounter listed)
{
    bool searches = !name_search_is_blank(&listing->search) && listed.number != listing->number;
    if (!searches && !*listing->player && !listing->has_trace)
        return true;
    const struct encounter_summary summary = encounter_summarize(listed.encounter);
    listing->budget -= NAMES_PER_ENCOUNTER;
    return (!*listing->player || has_player(&summary, listing->player)) &&
           (!listing->has_trace || carries_on(listed.encounter, &listing->trace)) &&
           (!searches || involves(listing, &summary));
}

static void consider(void *context, struct listed_encounter listed)
{
    struct listing *listing = context;
    if (listed.number <= listing->reached || listing->budget <= 0)
        return;
    listing->reached = listed.number;
    if (!is_wanted(listing, listed))
        return;
    if (listing->matches >= listing->skip && listing->matches < listing->skip + PAGE_SIZE) {
        json_t *row = describe_briefly(listed);
        add_member(&row, "run", json_integer((json_int_t)listing->run));
        add_item(&listing->rows, row);
    }
    listing->matches++;
}

static json_t *describe_figures(const struct service *service)
{
    struct figure figures[MAX_FIGURES];
    size_t count = service_figures(service, figures);
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++) {
        json_int_t whole = (json_int_t)figures[i].value; /* which a real would round */
        add_member(&object, figures[i].name,
                   (double)whole == figures[i].value ? json_integer(whole)
                                                     : json_real(figures[i].value));
    }
    return object;
}

/* For a page that turned out to be past the end. */
static void start_again_at_last_page(struct listing *listing)
{
    listing->skip = listing->matches > 0 ? (listing->matches - 1) / PAGE_SIZE * PAGE_SIZE : 0;
    listing->matches = 0;
    listing->reached = listing->after;
}

static bool search_on(struct task *task)
{
    struct listing *listing = (struct listing *)task;
    listing->budget = NAMES_PER_SLICE;
    service_visit(task->console->host.service, consider, listing);
    if (listing->budget <= 0)
        return false;
    if (listing->skip == 0 || listing->skip < listing->matches)
        return true;
    start_again_at_last_page(listing);
    return false;
}

static void describe_listing(struct task *task)
{
    struct listing *listing = (struct listing *)task;
    inquiry_answer(&listing->inquiry,
                   json_pack("{sO sI sI si sI sO}", "encounters", listing->rows, "skip",
                             (json_int_t)listing->skip, "matches", (json_int_t)listing->matches,
                             "pageSize", PAGE_SIZE, "run", (json_int_t)listing->run, "figures",
                             listing->figures));
}

static void release_listing(struct inquiry *inquiry)
{
    struct listing *listing = (struct listing *)inquiry;
    json_decref(listing->rows);
    json_decref(listing->figures);
}

static uint64_t number_in(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits <= MAX_NUMBER_DIGITS && !text[digits] ? strtoull(text, NULL, 10) : 0;
}

enum MHD_Result serve_encounters(struct http_request *request)
{
    uint64_t skip, after, run, played_ms;
    if (!number_parameter(request, "skip", &skip) || !number_parameter(request, "after", &after) ||
        !number_parameter(request, "run", &run) || !number_parameter(request, "played", &played_ms))
        return reply_text(request, MHD_HTTP_BAD_REQUEST,
                          "skip, after, run and played must be whole numbers");
    struct listing *listing = inquiry_new(
        request, sizeof *listing,
        (struct task){.lane = LANE_ENCOUNTERS, .slice = search_on, .work = describe_listing});
    if (!listing)
        return reply_busy(request);
    listing->run = console_run(request->console);
    name_search_set(&listing->search, parameter(request, "search"));
    listing->number = number_in(listing->search.folded);
    snprintf(listing->player, sizeof listing->player, "%s", parameter(request, "player"));
    listing->has_trace = *parameter(request, "trace");
    listing->trace = read_trace(parameter(request, "trace"), (game_ms)played_ms);
    listing->skip = skip;

    /* Every encounter of this run comes after those of another. */
    listing->reached = listing->after = run == 0 || run == listing->run ? after : 0;
    listing->rows = json_array();
    listing->figures = describe_figures(request->console->host.service);
    listing->inquiry.release = release_listing;
    return inquiry_begin(request);
}
