/* The functions of maths that the engine's queries use. SQLite's own come only all together, and
 * would bring the C library's trigonometry into every page's download. */
#include <math.h>
#include <sqlite3.h>
#include <stddef.h>

int add_maths_to_every_connection(const char *unused);

/* NULL goes through as NaN, which SQLite turns back into NULL. */
static double number(sqlite3_value *value)
{
    return sqlite3_value_type(value) == SQLITE_NULL ? (double)NAN : sqlite3_value_double(value);
}

static void sql_ln(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    if (number(values[0]) > 0)
        sqlite3_result_double(call, log(number(values[0])));
}

static void sql_exp(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    sqlite3_result_double(call, exp(number(values[0])));
}

static int add_maths(sqlite3 *db, char **error, const sqlite3_api_routines *routines)
{
    (void)error;
    (void)routines;
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    int status = sqlite3_create_function(db, "ln", 1, flags, NULL, sql_ln, NULL, NULL);
    if (status == SQLITE_OK)
        status = sqlite3_create_function(db, "exp", 1, flags, NULL, sql_exp, NULL, NULL);
    return status;
}

/* SQLite calls this as it starts: see SQLITE_EXTRA_INIT in meson.build. */
int add_maths_to_every_connection(const char *unused)
{
    (void)unused;
    return sqlite3_auto_extension((void (*)(void))add_maths);
}
