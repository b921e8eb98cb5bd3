/* The copy is made under a draft's name, so that a file with the right name is always whole. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/location.h"
#include "store/sqlite/driver.h"
#include "store/sqlite/file.h"
#include "store/store.h"

static void fail_for_errno(struct database *db)
{
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    database_fail(db, "%s", cause);
}

/* link() never replaces a file that has appeared meanwhile, but some file systems lack links. */
static bool publish(const char *draft, const char *to)
{
    return link(draft, to) == 0 || (errno != EEXIST && rename(draft, to) == 0);
}

static void sync_folder_of(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

static void copy_through_draft(struct database *db, const char *path, const char *to)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.draft-XXXXXX", to);
    int file = mkstemp(draft);
    if (file < 0) {
        fail_for_errno(db);
        return;
    }
    file_connect(db, path, SQLITE_OPEN_READONLY);
    database_run(db, "VACUUM INTO ?", WITH(TEXT(draft)));
    if (!db->failed && (fsync(file) != 0 || !publish(draft, to)))
        fail_for_errno(db);
    close(file);
    unlink(draft);
    sync_folder_of(draft);
}

bool store_back_up(const char *path, const char *to, char *error, size_t error_size)
{
    struct database *db = sqlite_new();
    if (!db) {
        snprintf(error, error_size, "out of memory");
        return false;
    }
    if (location_is_url(path))
        database_fail(db, "the store is in PostgreSQL; back it up with pg_dump");
    else if (strcmp(path, ":memory:") == 0)
        database_fail(db, "the store is only in memory");
    else if (access(to, F_OK) == 0)
        database_fail(db, "it exists already, and a backup never replaces a file");
    else
        copy_through_draft(db, path, to);
    bool copied = database_finish(db);
    snprintf(error, error_size, "%s", db->error);
    database_close(db);
    return copied;
}
