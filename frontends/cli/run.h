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

// Reports an error and returns STATUS_BAD_INPUT.
exit_status run_fail(struct run *run, const weft_error *error);

// The seed that was given. Without one, the first call draws a seed and reports it.
uint64_t run_seed(struct run *run);

#endif
