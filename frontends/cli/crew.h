// Threads that share numbered tasks, and hand in their results in order.
#ifndef WEFT_CLI_CREW_H
#define WEFT_CLI_CREW_H

#include <weft/support.h>

struct crew_job {
    size_t task_count;
    void *user;
    // `worker` is below the crew's size, and tells which thread's scratch to use.
    void (*work)(void *user, size_t worker, size_t task);
    // Follows each task's work on the same thread, one at a time and in the tasks' order.
    // Returning false drops all later tasks.
    bool (*deliver)(void *user, size_t worker, size_t task);
};

// How many threads suit that many tasks. `asked` is 0 for as many as there are processors.
size_t crew_size(uint32_t asked, size_t task_count);

// The calling thread is one of them. If others cannot be started, fewer do the work.
void crew_run(const struct crew_job *job, size_t size);

#endif
