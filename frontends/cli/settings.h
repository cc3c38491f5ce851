// What a command line asks for, and the tables of commands and options that it is read by.
#ifndef WEFT_CLI_SETTINGS_H
#define WEFT_CLI_SETTINGS_H

#include <stdio.h>

#include "values.h"

// With several maps or jobs, the highest is returned.
typedef enum exit_status {
    STATUS_SOLVED,
    STATUS_IMPOSSIBLE,
    STATUS_BAD_INPUT,
    STATUS_GAVE_UP,
} exit_status;

struct run;

// Each command has a bit, by which an option lists the commands that take it.
enum {
    FOR_GENERATE = 1,
    FOR_BATCH = 2,
    FOR_VERIFY = 4,
    FOR_SOLVE = 8,
    FOR_INVENT = 16,
    FOR_FLATZINC = 32,
    FOR_WORLD = 64,
    FOR_CHECK = 128,
    FOR_PACK = 256,
    FOR_MAPS = FOR_GENERATE | FOR_BATCH,
    FOR_DESIGNS = FOR_MAPS | FOR_VERIFY | FOR_WORLD | FOR_CHECK | FOR_PACK,
    FOR_BOUNDED = FOR_GENERATE | FOR_VERIFY | FOR_CHECK | FOR_PACK, // one design with a size
    FOR_PUZZLES = FOR_SOLVE | FOR_FLATZINC,
    FOR_SEARCHES = FOR_MAPS | FOR_PUZZLES,
    FOR_ALL = FOR_DESIGNS | FOR_PUZZLES | FOR_INVENT,
};

struct command {
    const char *name, *operand, *summary;
    unsigned bit;
    bool takes_two; // operands
    exit_status (*perform)(struct run *run);
    const char *const *examples; // each is what follows "weft NAME"
};

// An option as it stood on the command line.
struct given {
    const struct option *option;
    const char *value;       // empty if it has none
    const char *replacement; // the later value that counts in its place, or NULL
};

// What was not given is zero. Texts point into the arguments.
struct settings {
    weft_pool *pool;
    const struct command *command;
    const char *input, *second_input;
    bool help, version;
    WEFT_ARRAY(struct given) given;

    // The library's options: for loading a model, searching, writing a map, making a world, and
    // reading and inventing puzzles.
    cJSON *loading, *search, *writing, *world, *reading, *inventing;

    struct point size;
    double time_limit;
    uint64_t seed;
    bool seeded;
    uint32_t maps, best, only, threads;

    WEFT_ARRAY(const char *) outputs;
    WEFT_ARRAY(const char *) partials;
    const char *to, *sheet;
    bool stats;
    const char *stats_path;

    struct {
        uint32_t solutions; // at most
        uint32_t milliseconds;
        bool all, count, unique, hint, grade, improving, statistics, verbose;
    } puzzle;

    const char *region;
};

typedef enum option_kind {
    OPTION_FLAG,     // --name
    OPTION_VALUE,    // --name VALUE or --name=VALUE
    OPTION_OPTIONAL, // --name or --name=VALUE
    OPTION_SWITCH,   // as OPTION_OPTIONAL, and also --name true or --name false
} option_kind;

// What it means to give an option again with another value.
typedef enum option_repeat {
    REPEAT_REFUSED,  // it names a thing, so both may have been meant, and only one can count
    REPEAT_REPLACES, // it is a setting, which a script may override; weft says that it was
    REPEAT_ADDS,
} option_repeat;

// What a run must have for an option to have any effect. The library itself refuses overrides that
// do not suit a design.
enum {
    NEEDS_PICTURE = 1,
    NEEDS_GIF = 2,
    NEEDS_PATH = 4,
    NEEDS_SAMPLE_JOB = 8,
    NEEDS_TILED_JOB = 16,
    NEEDS_FLATZINC = 32,
    NEEDS_TEXT = 64,
    NEEDS_MAPS = 128,
    NEEDS_PREFERENCE = 256,
    NEEDS_RULES = 512,
    NEEDS_GRID = 1024,
    NEEDS_SEARCH = 2048,
};

// `text` is NULL if no value was given.
typedef bool option_setter(struct settings *settings, const char *text, weft_error *error);

struct option {
    const char *name, *letter; // with their dashes; the letter may be NULL
    const char *placeholder;
    option_kind kind;
    unsigned commands;
    option_setter *set;
    const char *help;
    option_repeat repeat;
    unsigned needs;
    unsigned valued_for; // the commands for which an optional value is the next argument
};

// Both end with an entry that has no name.
extern const struct command commands[];
extern const struct option all_options[];

// Fills `settings`, which must be zero but for its pool.
bool settings_parse(struct settings *settings, int count, char **arguments, weft_error *error);

void settings_free(struct settings *settings);

// The file that --stats names, or NULL.
const char *stats_file(const struct settings *settings);

// Fails if an option was given that needs one of the things in `lacking`.
bool settings_check_needs(const struct settings *settings, unsigned lacking, weft_error *error);

// Describes one command, or all of them if `topic` is NULL.
void help_print(FILE *stream, const struct command *topic);

#endif
