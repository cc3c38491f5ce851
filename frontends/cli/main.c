// The weft command: reads its arguments and performs the command that they name.
#include "interrupt.h"
#include "run.h"

// A result that was lost must not pass for a success. A run that has failed has said so already.
static exit_status flush_output(struct run *run, exit_status status) {
    weft_error error;
    if (status == STATUS_BAD_INPUT || interrupted() || run_flush(true, &error))
        return status;
    run_fail(run, &error);
    return WEFT_MAX(status, STATUS_BAD_INPUT);
}

static exit_status print_about(struct run *run) {
    if (run->settings.help)
        help_print(stdout, run->settings.command);
    else
        printf("weft %s\n", weft_version());
    return flush_output(run, STATUS_SOLVED);
}

static void report_replaced(struct run *run) {
    for (size_t i = 0; i < run->settings.given.count; i++) {
        const struct given *given = &run->settings.given.items[i];
        if (given->replacement)
            console_say(&run->console, "%s is given twice: %s replaces %s", given->option->name,
                        given->replacement, given->value);
    }
}

static exit_status perform(struct run *run, int count, char **arguments) {
    weft_error error;
    if (!weft_pool_ok(run->pool, &error) || !run_open(run, &error))
        return run_fail(run, &error);
    if (!settings_parse(&run->settings, count, arguments, &error)) {
        console_say(&run->console, "%s", error.message);
        console_say(&run->console, "see weft --help");
        return STATUS_BAD_INPUT;
    }
    if (run->settings.help || run->settings.version)
        return print_about(run);

    report_replaced(run);
    interrupt_catch();
    exit_status status = flush_output(run, run->settings.command->perform(run));
    console_clear(&run->console);
    if (!interrupted() && !stats_commit(&run->stats, &error)) {
        run_fail(run, &error);
        return WEFT_MAX(status, STATUS_BAD_INPUT);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        help_print(stderr, NULL);
        return STATUS_BAD_INPUT;
    }
    weft_pool *pool = weft_pool_new(NULL);
    struct run run = {.pool = pool, .settings.pool = pool, .console = console_open()};
    exit_status status = perform(&run, argc - 1, argv + 1);
    run_close(&run);
    interrupt_finish();
    return (int)status;
}
