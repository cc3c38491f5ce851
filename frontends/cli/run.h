// One run of the program, and the commands that it can perform.
#ifndef WEFT_CLI_RUN_H
#define WEFT_CLI_RUN_H

#include "console.h"
#include "settings.h"
#include "stats.h"

struct run {
    weft_pool *pool;
    struct settings settings;
    struct console console;
    struct stats_log stats;
    weft_context *context; // through which a signal interrupts the library
    weft_output *standard; // leads to standard output
};

exit_status command_generate(struct run *run);
exit_status command_batch(struct run *run);
exit_status command_check(struct run *run);
exit_status command_pack(struct run *run);
exit_status command_world(struct run *run);
exit_status command_verify(struct run *run);
exit_status command_solve(struct run *run);
exit_status command_invent(struct run *run);
exit_status command_flatzinc(struct run *run);

// Makes the context and the standard output.
bool run_open(struct run *run, weft_error *error);
void run_close(struct run *run);

// An output that leads to standard output. `context` may be NULL.
weft_output *standard_output_new(const weft_context *context, weft_error *error);

// Ends a write to standard output, and names that in any error. Unless it was `written`, `error`
// says why already.
bool run_flush(bool written, weft_error *error);

// These load the input with the options of the settings, or return NULL.
weft_generator *run_load(struct run *run, weft_error *error);
weft_puzzle_file *run_load_puzzles(struct run *run, weft_error *error);

// Says the "details" of one of the library's explanations.
void run_say_details(struct run *run, const cJSON *explanation);

// For a search that has ended without an error.
exit_status status_of(weft_state state);

// Reports an error and returns STATUS_BAD_INPUT.
exit_status run_fail(struct run *run, const weft_error *error);

// The seed that was given. Without one, the first call draws a seed and reports it.
uint64_t run_seed(struct run *run);

#endif
