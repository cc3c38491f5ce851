// What all commands do alike: reporting errors and choosing a seed.
#include "run.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "interrupt.h"

exit_status run_fail(struct run *run, const weft_error *error) {
    // After a signal, reading and writing fail because of it.
    if (!interrupted())
        console_say(&run->console, "%s", error->message);
    return STATUS_BAD_INPUT;
}

uint64_t run_seed(struct run *run) {
    struct settings *settings = &run->settings;
    if (!settings->seeded) {
        struct timespec time;
        timespec_get(&time, TIME_UTC);
        uint64_t nanoseconds = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
        weft_random random = {nanoseconds ^ (uint64_t)getpid() << 32};
        // Nine digits at most are easy to type again.
        settings->search.seed = weft_random_below(&random, 1000000000);
        settings->seeded = true;
        console_say(&run->console, "seed %" PRIu64, settings->search.seed);
    }
    return settings->search.seed;
}
