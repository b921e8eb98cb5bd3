/* Starting the engine and the client, whose options hold pointers that JavaScript cannot make. */
#include <ringmaster_engine.h>

__attribute__((export_name("connect_client"))) rm_client *
connect_client(const char *address, rm_options *options, rm_engine *engine);

rm_client *connect_client(const char *address, rm_options *options, rm_engine *engine)
{
    options->engine = engine;
    return rm_connect(address, options);
}

#ifdef WITHOUT_ENGINE
/* Disconnecting stops the client's engine, even if it has none. */
__attribute__((export_name("rm_engine_stop"))) void rm_engine_stop(rm_engine *engine)
{
    (void)engine;
}
#else
__attribute__((import_module("rules"), import_name("read"))) const void *
host_read_file(const char *path, size_t *size);

__attribute__((export_name("start_engine"))) rm_engine *
start_engine(const char *rules, const void *records, size_t records_size, char *error, size_t room);

static const void *read_file(void *context, const char *path, size_t *size)
{
    (void)context;
    return host_read_file(path, size);
}

rm_engine *start_engine(const char *rules, const void *records, size_t records_size, char *error,
                        size_t room)
{
    rm_engine_options options = RM_INIT(rm_engine_options);
    options.rules = rules;
    options.read_file = read_file;
    options.records = records;
    options.records_size = records_size;
    options.inline_jobs = true;
    return rm_engine_start(&options, error, room);
}
#endif
