// Files appear together and whole, or not at all.
#include "write_support.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static weft_files *files;
static weft_error error;

static void begin(void) {
    files = weft_files_new(NULL, NULL);
    ck_assert_ptr_nonnull(files);
}

static void end(void) {
    weft_files_free(files);
}

static void draft(const char *path, const char *text) {
    FILE *stream = weft_files_open(files, path, &error);
    ck_assert_msg(stream != NULL, "%s", error.message);
    fputs(text, stream);
}

static void expect_file(const char *path, const char *expected) {
    char text[100] = "";
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fread(text, 1, sizeof text - 1, file), strlen(expected));
    fclose(file);
    ck_assert_str_eq(text, expected);
}

// Hidden ones too.
static int count_files(void) {
    DIR *folder = opendir(".");
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

START_TEST(nothing_shows_until_the_commit) {
    save("old", "before");
    draft("old", "after");
    draft("a/b c/new", "fresh");
    fflush(NULL);
    expect_file("old", "before");
    ck_assert_int_ne(access("a/b c/new", F_OK), 0);
    ck_assert(weft_files_commit(files, &error));
    expect_file("old", "after");
    expect_file("a/b c/new", "fresh");
    ck_assert_int_eq(count_files(), 2);
}
END_TEST

START_TEST(what_is_not_committed_is_removed) {
    draft("new", "text");
    end();
    begin();
    ck_assert_int_eq(count_files(), 0);
}
END_TEST

START_TEST(a_file_that_cannot_be_opened_stops_the_others) {
    save("plain", "");
    draft("new", "text");
    ck_assert_ptr_null(weft_files_open(files, "plain/inside", &error));
    ck_assert_ptr_nonnull(strstr(error.message, "plain/inside"));
    ck_assert(!weft_files_commit(files, NULL));
    ck_assert_int_eq(count_files(), 1);
}
END_TEST

START_TEST(a_file_that_is_cut_short_stops_the_others) {
    save("long", "before");
    draft("short", "a");
    draft("long", "far too long");
    struct rlimit usual;
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &usual) == 0);
    // No assertion while the limit holds, since check writes those to a file.
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool committed = weft_files_commit(files, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!committed && strstr(error.message, "long: cannot write"));
    expect_file("long", "before");
    ck_assert_int_eq(count_files(), 1);
}
END_TEST

START_TEST(links_and_modes_survive) {
    save("target", "before");
    ck_assert(chmod("target", 0604) == 0 && symlink("target", "link") == 0);
    ck_assert(mkdir("folder", 0777) == 0 && symlink("../unmade", "folder/link") == 0);
    draft("link", "after");
    draft("folder/link", "made");
    ck_assert(weft_files_commit(files, &error));
    expect_file("target", "after");
    expect_file("unmade", "made");
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("target", &status) == 0 && (status.st_mode & 0777) == 0604);
}
END_TEST

START_TEST(a_pipe_is_written_directly) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    ck_assert_int_ge(reader, 0);
    draft("pipe", "text");
    ck_assert(weft_files_commit(files, &error));
    char text[8] = "";
    ck_assert_int_eq(read(reader, text, sizeof text - 1), 4);
    ck_assert_str_eq(text, "text");
    close(reader);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_scratch, remove_scratch);
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, nothing_shows_until_the_commit);
    tcase_add_test(tests, what_is_not_committed_is_removed);
    tcase_add_test(tests, a_file_that_cannot_be_opened_stops_the_others);
    tcase_add_test(tests, a_file_that_is_cut_short_stops_the_others);
    tcase_add_test(tests, links_and_modes_survive);
    tcase_add_test(tests, a_pipe_is_written_directly);
}
