// What the commands for puzzles share.
#ifndef WEFT_CLI_SOLVE_H
#define WEFT_CLI_SOLVE_H

#include "run.h"

// solve_hunt.c: going through a puzzle's solutions. A hunter starts zeroed.

struct hunter {
    const weft_model *model;
    weft_solver *solver;
    int64_t *values; // of the latest solution
    weft_pool *pool;
};

struct hunt {
    const weft_puzzle *puzzle;
    weft_options search;
    uint64_t most; // solutions
    // Is shown each solution, unless it is NULL. Returning false ends the hunt.
    bool (*found)(void *user, const struct hunter *hunter);
    void *user;
};

// The outcome is WEFT_SOLVED if it stopped short of its own accord, and WEFT_RUNNING after a
// signal. A proof that rests on clamping counts as giving up. WEFT_FAILED comes with an error.
struct attempt hunter_run(struct hunter *hunter, const struct hunt *hunt, weft_error *error);
void hunter_free(struct hunter *hunter);

// Why a hunt gave up.
const char *hunt_excuse(const struct attempt *attempt);

// solve_outputs.c: where solutions go.

#define NUMBER_MARK "{n}"

struct puzzle_output {
    FILE *stream;     // NULL for pictures, which take a file each
    const char *name; // NULL for standard output
    weft_puzzle_style style;
};

struct puzzle_outputs {
    WEFT_ARRAY(struct puzzle_output) list;
    weft_files *files;
    const char *input; // or NULL
    uint64_t pictures;
};

// `several` says that there may be more than one thing to write.
bool puzzle_outputs_open(struct puzzle_outputs *outputs, struct run *run, const weft_puzzle *puzzle,
                         bool several, weft_error *error);

// Whether writing to the path, which may be NULL, would spare the input.
bool puzzle_outputs_spare(const struct puzzle_outputs *outputs, const char *path,
                          weft_error *error);

bool puzzle_outputs_write(struct puzzle_outputs *outputs, const weft_puzzle *puzzle,
                          const int64_t *values, weft_error *error);

// Writes a line of text, or of JSON, to all but pictures. Either may be NULL.
void puzzle_outputs_say(const struct puzzle_outputs *outputs, const char *text, const char *json);

// Puts the files in place if they are `wanted`.
bool puzzle_outputs_close(struct puzzle_outputs *outputs, bool wanted, weft_error *error);

#endif
