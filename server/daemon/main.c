#include <stdlib.h>

#include "auth/tokens.h"
#include "daemon/listener.h"
#include "daemon/log.h"
#include "daemon/options.h"
#include "daemon/server.h"
#include "daemon/system.h"
#include "formats/rulebook_file.h"

/* For the store, the loop, and a connection that is being turned away. */
#define SPARE_DESCRIPTORS 48

static const char *verify(void *secrets, const char *token, struct credentials *credentials)
{
    return token_verify(secrets, token, credentials);
}

/* Binds before the store is opened, so that a daemon started twice leaves the store alone. */
static bool serve(const struct options *options, struct secrets *secrets, struct service *service)
{
    struct listeners listeners = {0};
    bool guarded = secrets->count > 0;
    return listener_open(&listeners.games, options->listen, guarded) &&
           (!options->websocket ||
            listener_open(&listeners.websocket, options->websocket, guarded)) &&
           (!options->console || listener_open(&listeners.console, options->console, guarded)) &&
           server_run(options, secrets, service, &listeners);
}

int main(int argc, char **argv)
{
    system_prepare();
    struct options options = options_parse(argc, argv);

    struct problem problem;
    struct secrets secrets;
    struct rulebook *rules = secrets_load(&secrets, options.secret_file, &problem)
                                 ? rulebook_load(options.rules, &problem)
                                 : NULL;
    if (!rules) {
        log_line(LOG_ERROR, "%s", problem.text);
        return EXIT_FAILURE;
    }
    options.service.verify = secrets.count > 0 ? verify : NULL;
    options.service.verifier = &secrets;
    system_fit_connections(&options.service.max_connections,
                           SPARE_DESCRIPTORS +
                               (options.console ? MAX_CONSOLE_CONNECTIONS + MAX_GUEST_SOCKETS : 0));

    struct service *service = service_new(rules, &options.service);
    rulebook_release(rules); /* so that a reload can free it */
    if (!service)
        log_line(LOG_ERROR, "cannot start: out of memory");
    bool served = service && serve(&options, &secrets, service);
    service_free(service);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
