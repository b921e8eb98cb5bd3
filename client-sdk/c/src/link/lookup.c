#include "link/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "link/platform.h"

/* From the C library's allocator, since the thread may outlast the client and the game's. */
struct lookup {
    struct thread_work work;
    atomic_int owners;
    struct address address;
    struct addrinfo *places;
    int status;
};

static void resolve(struct lookup *lookup, int flags)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV | flags};
    lookup->status =
        getaddrinfo(lookup->address.host, lookup->address.port, &hints, &lookup->places);
}

static void resolve_by_name(struct thread_work *work)
{
    resolve((struct lookup *)work, 0);
    lookup_release((struct lookup *)work);
}

struct lookup *lookup_start(const struct address *address)
{
    struct lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup || !sockets_start()) {
        free(lookup);
        return NULL;
    }
    lookup->work.run = resolve_by_name;
    lookup->address = *address;
    resolve(lookup, AI_NUMERICHOST);
    atomic_init(&lookup->owners, lookup->status == 0 ? 1 : 2);
    if (lookup->status == 0 || run_on_thread(&lookup->work))
        return lookup;
    sockets_stop();
    free(lookup);
    return NULL;
}

bool lookup_is_done(struct lookup *lookup)
{
    return atomic_load(&lookup->owners) == 1;
}

const struct addrinfo *lookup_places(const struct lookup *lookup, const char **failure)
{
    if (lookup->status == 0)
        return lookup->places;
    *failure = gai_strerror(lookup->status);
    return NULL;
}

void lookup_release(struct lookup *lookup)
{
    if (!lookup || atomic_fetch_sub(&lookup->owners, 1) > 1)
        return;
    if (lookup->status == 0)
        freeaddrinfo(lookup->places);
    sockets_stop();
    free(lookup);
}
