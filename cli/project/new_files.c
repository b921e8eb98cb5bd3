#include "cli/project/new_files.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "cli/command.h"

#ifdef _WIN32
#define SLASHES "/\\"
#else
#define SLASHES "/"
#endif

enum {
    LONGEST_FOLDER = 3800,
    PATH_ROOM = 4096,
};

struct path {
    char text[PATH_ROOM];
};

/* What has been made so far, to be removed after a failure. */
struct made {
    bool folder_ends_at[LONGEST_FOLDER + 1]; /* by the length of the folder's path */
    size_t file_count;
};

/* libuv's calls take UTF-8 on Windows too, and can create a file only if it is new. */
static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

static struct path path_in(const char *folder, const char *name)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%s%s%s", folder,
             strchr(SLASHES, folder[strlen(folder) - 1]) ? "" : "/", name);
    return path;
}

static struct path start_of(const char *folder, size_t length)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)length, folder);
    return path;
}

static bool check_all_new(const char *folder, const struct new_file *files, size_t count)
{
    bool all_new = true;
    for (size_t i = 0; i < count; i++) {
        struct path path = path_in(folder, files[i].name);
        uv_fs_t request;
        if (finish(&request, uv_fs_lstat(NULL, &request, path.text, NULL)) == 0)
            all_new = complain("%s already exists", path.text);
    }
    return all_new || complain("nothing was written; name another folder");
}

static bool is_folder(const char *path)
{
    uv_fs_t request;
    bool found = uv_fs_stat(NULL, &request, path, NULL) == 0 && S_ISDIR(request.statbuf.st_mode);
    uv_fs_req_cleanup(&request);
    return found;
}

/* Only the outcome counts, since a start such as C: or \\host can be neither made nor found. */
static bool make_folders(const char *folder, struct made *made)
{
    int cause = UV_ENOTDIR;
    for (size_t length = 1; length <= strlen(folder); length++) {
        if (folder[length] && !strchr(SLASHES, folder[length]))
            continue;
        struct path path = start_of(folder, length);
        uv_fs_t request;
        int error = finish(&request, uv_fs_mkdir(NULL, &request, path.text, 0777, NULL));
        made->folder_ends_at[length] = error == 0;
        if (error != 0 && error != UV_EEXIST && error != UV_ENOENT)
            cause = error;
    }
    return is_folder(folder) ||
           complain("cannot make the folder %s: %s", folder, uv_strerror(cause));
}

/* 0, or libuv's error. */
static int fill_and_close(uv_file file, const char *text)
{
    uv_fs_t request;
    int written = 0;
    while (*text && written >= 0) {
        uv_buf_t rest = uv_buf_init((char *)text, (unsigned)strlen(text));
        written = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
        text += written > 0 ? written : 0;
    }
    int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return written < 0 ? written : closed;
}

static bool write_file(const char *folder, const struct new_file *new_file, struct made *made)
{
    const int only_if_new = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    struct path path = path_in(folder, new_file->name);
    uv_fs_t request;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path.text, only_if_new, 0666, NULL));
    made->file_count += file >= 0;
    int error = file >= 0 ? fill_and_close(file, new_file->text) : file;
    return error == 0 || complain("cannot write %s: %s", path.text, uv_strerror(error));
}

static void remove_made(const char *folder, const struct new_file *files, const struct made *made)
{
    uv_fs_t request;
    for (size_t i = 0; i < made->file_count; i++) {
        struct path path = path_in(folder, files[i].name);
        finish(&request, uv_fs_unlink(NULL, &request, path.text, NULL));
    }
    for (size_t length = strlen(folder); length > 0; length--) {
        if (!made->folder_ends_at[length])
            continue;
        struct path path = start_of(folder, length);
        finish(&request, uv_fs_rmdir(NULL, &request, path.text, NULL));
    }
}

bool write_new_files(const char *folder, const struct new_file *files, size_t count)
{
    if (!*folder || strlen(folder) > LONGEST_FOLDER)
        return complain("the folder's name is %s", *folder ? "too long" : "empty");
    if (!check_all_new(folder, files, count))
        return false;

#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* A limit on the size of files is then an error like any other. */
#endif
    struct made made = {0};
    bool written = make_folders(folder, &made);
    for (size_t i = 0; written && i < count; i++)
        written = write_file(folder, &files[i], &made);
    if (!written)
        remove_made(folder, files, &made);
    return written;
}
