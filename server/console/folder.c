/* The files in the recordings' folder. */
#include "console/state.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "console/system.h"
#include "engine/array.h"
#include "formats/problem.h"
#include "formats/system.h"
#include "service/record_header.h"

#define MAX_LISTED 1000

struct file {
    char name[MAX_FILE_NAME_BYTES + 1];
    json_int_t bytes, modified_s;
};

/* Room for one more than is kept. */
struct newest {
    struct file files[MAX_LISTED + 1];
    size_t count, total;
};

static bool is_recording_name(const char *name)
{
    size_t length = strlen(name);
    size_t suffix = strlen(RECORDING_SUFFIX);
    return length > suffix && length <= MAX_FILE_NAME_BYTES &&
           utf8_valid_length(name, length) == length && !strpbrk(name, path_punctuation) &&
           strcmp(name + length - suffix, RECORDING_SUFFIX) == 0;
}

/* A link could lead out of the folder, and a pipe would never end. */
static bool inspect(const char *folder, const char *name, char *path, size_t size,
                    uv_stat_t *status)
{
    if (!is_recording_name(name) || (size_t)snprintf(path, size, "%s/%s", folder, name) >= size)
        return false;
    uv_fs_t request;
    bool found = uv_fs_lstat(NULL, &request, path, NULL) == 0;
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return found && S_ISREG(status->st_mode);
}

bool find_recording(const char *folder, const char *name, struct recording_file *file)
{
    uv_stat_t status;
    if (!inspect(folder, name, file->path, sizeof file->path, &status))
        return false;
    file->id = status.st_ino;
    file->bytes = status.st_size;
    snprintf(file->stamp, sizeof file->stamp, "%" PRIu64 "-%" PRIu64 "-%ld.%ld", file->id,
             file->bytes, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return true;
}

static bool comes_before(const struct file *a, const struct file *b)
{
    if (a->modified_s != b->modified_s)
        return a->modified_s > b->modified_s;
    return strcmp(a->name, b->name) < 0;
}

static void consider(struct newest *newest, const char *folder, const char *name)
{
    char path[PATH_SIZE];
    uv_stat_t status;
    if (!inspect(folder, name, path, sizeof path, &status))
        return;
    struct file file = {.bytes = (json_int_t)status.st_size, .modified_s = status.st_mtim.tv_sec};
    name_copy(file.name, sizeof file.name, name);
    size_t at = newest->count;
    while (at > 0 && comes_before(&file, &newest->files[at - 1]))
        at--;
    array_open_gap(newest->files, newest->count, at, sizeof file);
    newest->files[at] = file;
    newest->count += newest->count < MAX_LISTED;
    newest->total++;
}

struct folder_inquiry {
    struct inquiry inquiry;
    struct newest newest;
};

static void refuse_for(struct inquiry *inquiry, const char *folder, int error)
{
    struct problem problem;
    problem_at(&problem, folder, WHOLE_FILE, "cannot be read: %s", describe_error(error).text);
    inquiry_refuse(inquiry, MHD_HTTP_INTERNAL_SERVER_ERROR, problem.text);
}

static void list_folder(struct task *task)
{
    struct folder_inquiry *asked = (struct folder_inquiry *)task;
    struct newest *newest = &asked->newest;
    const char *folder = task->console->host.recordings;
    DIR *directory = opendir(folder);
    if (!directory && errno != ENOENT) { /* The first recording creates it. */
        refuse_for(&asked->inquiry, folder, errno);
        return;
    }
    if (directory) {
        for (const struct dirent *entry; !task->console->closing && (entry = readdir(directory));)
            consider(newest, folder, entry->d_name);
        closedir(directory);
    }

    json_t *files = json_array();
    for (const struct file *file = newest->files; file < newest->files + newest->count; file++)
        add_item(&files, json_pack("{ss sI sI}", "name", file->name, "bytes", file->bytes,
                                   "modified", file->modified_s));
    inquiry_answer(&asked->inquiry,
                   json_pack("{so sI}", "files", files, "total", (json_int_t)newest->total));
}

enum MHD_Result serve_recordings(struct http_request *request)
{
    return inquiry_new(request, sizeof(struct folder_inquiry),
                       (struct task){.lane = LANE_FOLDER, .work = list_folder})
               ? inquiry_begin(request)
               : reply_busy(request);
}
