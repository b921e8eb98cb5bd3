#include "scale/bare_link.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "formats/rulebook_file.h"
#include "scale/worst.h"

#undef LIST /* the engine has its own */
#include "service/state.h"

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void note_time(struct bare_link *link, double began_ms)
{
    double took_ms = cpu_ms() - began_ms;
    link->longest_ms = fmax(link->longest_ms, took_ms);
    link->total_ms += took_ms;
}

static void note_effort(struct bare_link *link, const Pb__Frame *frame)
{
    size_t effort = link->service->orders.effort;
    const struct session *session = find_session(link->connection, frame->encounter);
    if (frame->number > 1 && effort > link->most_effort)
        link->most_effort = effort;
    link->total_effort += effort + (session ? encounter_effort(session->encounter) : 0);
}

struct rulebook *worst_rulebook(uint32_t types)
{
    struct problem problem;
    char *text = worst_rules(types);
    struct rulebook *rules = rulebook_parse("worst", text, strlen(text), &problem);
    free(text);
    if (!rules) {
        fprintf(stderr, "%s\n", problem.text);
        exit(EXIT_FAILURE);
    }
    return rules;
}

struct bare_link bare_link_open(struct rulebook *rules)
{
    struct service_settings settings = service_defaults();
    struct bare_link link = {.service = service_new(rules, &settings)};
    if (!link.service || !(link.connection = connection_accept(link.service, NULL)))
        abort();
    INSIST_ON(WELCOME, bare_link_call(&link, HELLO(.version = PROTOCOL_VERSION)));
    return link;
}

void bare_link_close(struct bare_link *link)
{
    double began_ms = cpu_ms();
    connection_drop(link->connection);
    note_time(link, began_ms);
    while (link->service->leftovers) {
        began_ms = cpu_ms();
        service_tick(link->service, 1);
        note_time(link, began_ms);
    }
    service_free(link->service);
    buffer_free(&link->request);
    arena_free(&link->reply);
}

size_t bare_link_bytes(const struct bare_link *link)
{
    return link->connection->bytes;
}

void bare_link_reload(struct bare_link *link, struct rulebook *rules)
{
    double began_ms = cpu_ms();
    if (!service_set_rules(link->service, rules))
        abort();
    note_time(link, began_ms);
}

const Pb__ServerMessage *bare_link_call(void *context, Pb__ClientMessage *request)
{
    struct bare_link *link = context;
    buffer_clear(&link->request);
    if (!framing_append(&link->request, &request->base))
        abort();

    double began_ms = cpu_ms();
    connection_receive(link->connection, buffer_front(&link->request),
                       buffer_length(&link->request));
    struct job *job = service_take_jobs(link->service);
    if (job) {
        job->failed = true;
        service_finish_jobs(link->service, job);
    }
    note_time(link, began_ms);
    if (request->body_case == PB__CLIENT_MESSAGE__BODY_FRAME)
        note_effort(link, request->frame);
    batch_clear(service_recording_batch(link->service));

    struct framed framed;
    struct buffer *output = connection_output(link->connection);
    if (framing_peek(buffer_front(output), buffer_length(output), MAX_MESSAGE_BYTES, &framed) !=
        FRAMING_WHOLE)
        abort();
    const Pb__ServerMessage *reply =
        arena_decode(&link->reply, &pb__server_message__descriptor, framed.body, framed.body_size);
    buffer_clear(output);
    return reply;
}
