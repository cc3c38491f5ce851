// Files that appear whole or not at all: written beside their targets, then renamed.
#define _XOPEN_SOURCE 700

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <weft/support.h>
#include <weft/write.h>

enum { MOST_LINKS = 40, MOST_TEMPORARY_NAMES = 100000 };

typedef struct output {
    struct output *next;
    FILE *stream;       // NULL once closed
    weft_error failure; // why it must not be committed
    char target[PATH_MAX];
    char temporary[PATH_MAX]; // empty unless there is a temporary file
    char path[];              // as the user gave it
} output;

struct weft_files {
    weft_pool *pool;
    output *first, *last;
    unsigned names_tried; // for temporary files
};

// Records the cause in errno, unless the file has failed already, and returns false.
static bool fail(output *file, const char *action) {
    if (file->failure.status == WEFT_OK)
        weft_error_set(&file->failure, WEFT_ERROR_FILE, "cannot %s: %s", action,
                       strerror(errno ? errno : EIO));
    return false;
}

static bool is_sound(const output *file, weft_error *error) {
    if (file->failure.status == WEFT_OK)
        return true;
    if (error)
        *error = file->failure;
    return weft_error_prefix(error, "%s", file->path);
}

// Replaces the last part of a path in a buffer of PATH_MAX bytes, or all of it by an absolute name.
static bool set_name(char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

// Unlike realpath, this also follows a link to a file that is yet to be made.
static bool find_target(output *file) {
    char link[PATH_MAX];
    const char *name = file->path;
    for (int links = 0; links < MOST_LINKS; links++, name = link) {
        if (!set_name(file->target, name))
            return fail(file, "write");
        ssize_t length = readlink(file->target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
    }
    errno = ELOOP;
    return fail(file, "write");
}

static bool make_folders(output *file) {
    char *path = file->target;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool there = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!there)
            return fail(file, "make its folder");
    }
    return true;
}

// mkstemp would make the file private, and the umask cannot be read without changing it.
static bool open_temporary(weft_files *files, output *file) {
    memcpy(file->temporary, file->target, sizeof file->temporary);
    for (int tries = 0; tries < MOST_TEMPORARY_NAMES; tries++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".weft-%ld-%u.tmp", (long)getpid(), files->names_tried++);
        if (set_name(file->temporary, name))
            file->stream = fopen(file->temporary, "wbx");
        if (file->stream)
            return true;
        if (errno != EEXIST)
            break;
    }
    file->temporary[0] = '\0';
    return fail(file, "write");
}

// Renaming over the file behind standard output would lose what else is written there.
static bool is_replaceable(const struct stat *status) {
    struct stat standard;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &standard) == 0 && standard.st_dev == status->st_dev &&
            standard.st_ino == status->st_ino)
            return false;
    return S_ISREG(status->st_mode);
}

static bool open_output(weft_files *files, output *file) {
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || file->path[0] == '\0'))
        return fail(file, "write");
    if (exists && !is_replaceable(&old)) {
        file->stream = fopen(file->path, "ab");
        return file->stream || fail(file, "write");
    }
    // A rename would get round the file's own protection.
    if (exists && access(file->path, W_OK) != 0)
        return fail(file, "write");
    if (!find_target(file) || !make_folders(file) || !open_temporary(files, file))
        return false;
    // Some file systems have no modes, which is no reason to lose the map.
    if (exists)
        (void)fchmod(fileno(file->stream), old.st_mode & 0777);
    return true;
}

static void close_output(output *file) {
    if (!file->stream)
        return;
    errno = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream))
        fail(file, "write");
    if (fclose(file->stream) != 0)
        fail(file, "write");
    file->stream = NULL;
}

static void discard_all(weft_files *files) {
    while (files->first) {
        output *file = files->first;
        files->first = file->next;
        close_output(file);
        if (file->temporary[0])
            (void)unlink(file->temporary);
        weft_release(files->pool, file);
    }
    files->last = NULL;
}

weft_files *weft_files_new(const weft_allocator *allocator, weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_files *files = pool ? WEFT_NEW(pool, weft_files, 1) : NULL;
    if (!files) {
        weft_pool_ok(pool, error);
        weft_pool_free(pool);
        return NULL;
    }
    files->pool = pool;
    return files;
}

void weft_files_free(weft_files *files) {
    if (!files)
        return;
    discard_all(files);
    weft_pool_free(files->pool);
}

FILE *weft_files_open(weft_files *files, const char *path, weft_error *error) {
    size_t size = strlen(path) + 1;
    output *file = weft_alloc(files->pool, 1, sizeof *file + size);
    if (!file) {
        weft_pool_ok(files->pool, error);
        return NULL;
    }
    memcpy(file->path, path, size);
    *(files->last ? &files->last->next : &files->first) = file;
    files->last = file;
    open_output(files, file);
    return is_sound(file, error) ? file->stream : NULL;
}

bool weft_files_write(weft_files *files, const char *path, const weft_result *result,
                      weft_format format, const weft_write_options *options, weft_error *error) {
    FILE *stream = weft_files_open(files, path, error);
    if (!stream)
        return false;
    output *file = files->last;
    weft_write_options placed = options ? *options : (weft_write_options){0};
    placed.path = path;
    placed.files = files;
    weft_write(stream, result, format, &placed, &file->failure);
    close_output(file);
    return is_sound(file, error);
}

static bool put_in_place(output *file) {
    if (file->temporary[0] && rename(file->temporary, file->target) != 0)
        return fail(file, "write");
    file->temporary[0] = '\0';
    return true;
}

bool weft_files_commit(weft_files *files, weft_error *error) {
    bool sound = weft_pool_ok(files->pool, error);
    for (output *file = files->first; file && sound; file = file->next) {
        close_output(file);
        sound = is_sound(file, error);
    }
    for (output *file = files->first; file && sound; file = file->next)
        sound = put_in_place(file) || is_sound(file, error);
    discard_all(files);
    return sound;
}
