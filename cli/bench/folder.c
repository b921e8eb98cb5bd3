#include "cli/bench/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"

/* Not in /tmp, which is often held in memory: the store should have to wait for a disk. */
bool folder_make(char path[FOLDER_SIZE])
{
    const char *parent = getenv("TMPDIR");
    snprintf(path, FOLDER_SIZE, "%s/ringmaster-bench-XXXXXX",
             parent && *parent ? parent : "/var/tmp");
    return mkdtemp(path) || complain("cannot make %s: %s", path, strerror(errno));
}

void folder_remove(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}
