/* The headers compile as strict C, and their names link. */
#include <ringmaster_engine.h>

int main(void)
{
    rm_engine_options engine_options = RM_INIT(rm_engine_options);
    rm_options options = RM_INIT(rm_options);
    options.engine = rm_engine_start(&engine_options, NULL, 0);
    rm_client *client = rm_connect(RM_IN_PROCESS, &options);
    bool connected = rm_is_connected(client);
    rm_disconnect(client);
    rm_engine_stop(options.engine);
    return connected ? 0 : 1;
}
