#include "store/relay.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "support/suite.h"

struct link {
    struct relay *relay;
    int client, server;
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, argument) != 0)
        abort();
    pthread_detach(thread);
}

static void *pass_answers(void *argument)
{
    const struct link *link = argument;
    char bytes[1 << 16];
    for (ssize_t size; (size = read(link->server, bytes, sizeof bytes)) > 0;)
        if (write(link->client, bytes, size) != size)
            break;
    shutdown(link->client, SHUT_RDWR);
    return NULL;
}

/* What follows a message's type: a length that includes itself, and a body. */
static bool pass_body(FILE *from, FILE *to)
{
    uint32_t length;
    if (fread(&length, sizeof length, 1, from) != 1)
        return false;
    fwrite(&length, sizeof length, 1, to);
    char bytes[4096];
    for (size_t left = ntohl(length) - sizeof length, size; left > 0; left -= size) {
        size = fread(bytes, 1, left < sizeof bytes ? left : sizeof bytes, from);
        if (size == 0)
            return false;
        fwrite(bytes, 1, size, to);
    }
    return true;
}

/* A client waits for the server after a Query, a Sync or a password. Its first message has no type.
 */
static void pass_questions_between(struct relay *relay, FILE *from, FILE *to)
{
    bool has_waited = pass_body(from, to);
    fflush(to);
    for (int type; (type = getc(from)) != EOF;) {
        if (has_waited && relay->delay_us > 0)
            nanosleep(&(struct timespec){.tv_nsec = relay->delay_us * 1000}, NULL);
        has_waited = type == 'Q' || type == 'S' || type == 'p';
        relay->round_trips += has_waited;
        relay->statements += type == 'Q' || type == 'E';
        if (putc(type, to) == EOF || !pass_body(from, to) || (has_waited && fflush(to) != 0))
            return;
    }
}

static void *pass_questions(void *argument)
{
    struct link link = *(struct link *)argument;
    free(argument);
    FILE *from = fdopen(link.client, "r");
    FILE *to = fdopen(link.server, "w");
    pthread_t answers;
    if (!from || !to || pthread_create(&answers, NULL, pass_answers, &link) != 0)
        abort();
    pass_questions_between(link.relay, from, to);
    shutdown(link.server, SHUT_RDWR);
    pthread_join(answers, NULL);
    fclose(from);
    fclose(to);
    return NULL;
}

static void *accept_clients(void *argument)
{
    struct relay *relay = argument;
    struct sockaddr_in address = loopback(relay->server_port);
    for (int client; (client = accept(relay->listener, NULL, NULL)) >= 0;) {
        struct link *link = malloc(sizeof *link);
        int server = socket(AF_INET, SOCK_STREAM, 0);
        if (!link || server < 0 || connect(server, (struct sockaddr *)&address, sizeof address))
            abort();
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        *link = (struct link){relay, client, server};
        start_thread(pass_questions, link);
    }
    return NULL;
}

void relay_start(struct relay *relay, const struct postgres *server, long delay_us)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_ge(listener, 0);
    ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, size), 0);
    ck_assert_int_eq(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    ck_assert_int_eq(listen(listener, 8), 0);
    *relay = (struct relay){
        .url = format("%s?sslmode=disable&gssencmode=disable",
                      postgres_url_at(ntohs(address.sin_port))),
        .listener = listener,
        .server_port = server->port,
        .delay_us = delay_us,
    };
    start_thread(accept_clients, relay);
}
