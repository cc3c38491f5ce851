// Where the commands for puzzles send their answers.
#ifndef WEFT_CLI_SOLVE_H
#define WEFT_CLI_SOLVE_H

#include "run.h"

#define NUMBER_MARK "{n}"

struct puzzle_output {
    weft_output *to;
    const char *name; // NULL for standard output
    const char *style;
};

// The first failure sticks, and later calls do nothing.
struct puzzle_outputs {
    struct run *run;
    const weft_puzzle_file *file;
    const char *input;    // or NULL
    const uint64_t *seed; // for the names of files, while they are opened; or NULL
    WEFT_ARRAY(struct puzzle_output) list;
    weft_output *disk, *standard;
    bool is_instance;    // of a model, whose text is JSON too, and easier to read in a file
    bool outlast_signal; // they can still be written after one; set it before opening them
    uint64_t pictures;
    bool failed;
    weft_error error;
};

static inline bool has_style(const struct puzzle_output *output, const char *style) {
    return strcmp(output->style, style) == 0;
}

// hints.c

// What `weft solve` does with --hint or --grade.
exit_status explain_puzzles(struct puzzle_outputs *outputs);

// solve_outputs.c

// Says why a puzzle has no good answer, and any details.
bool puzzle_complain(const struct puzzle_outputs *outputs, size_t index, const cJSON *why,
                     weft_error *error);

// Lists what the settings name. `several` says that there may be more than one thing to write.
bool puzzle_outputs_open(struct puzzle_outputs *outputs, bool several);

// Whether writing to the path, which may be NULL, would spare the input.
bool puzzle_outputs_spare(const struct puzzle_outputs *outputs, const char *path,
                          weft_error *error);

// Writes the search's latest solution or, if that is NULL, the clues of the file's first puzzle.
void puzzle_outputs_write(struct puzzle_outputs *outputs, const weft_puzzle_search *search);

// Adds bytes to one of the outputs.
void puzzle_outputs_append(struct puzzle_outputs *outputs, const struct puzzle_output *output,
                           const void *bytes, size_t size);

// Writes a line of text, or of JSON, to all but pictures. Either may be NULL.
void puzzle_outputs_say(struct puzzle_outputs *outputs, const char *text, const char *json);

// Puts an empty line between answers of several lines, which a plain Sudoku's is not.
void puzzle_outputs_set_apart(struct puzzle_outputs *outputs, bool is_sudoku);

// Puts the files in place if they are `wanted`. Returns whether nothing has failed.
bool puzzle_outputs_close(struct puzzle_outputs *outputs, bool wanted);

#endif
