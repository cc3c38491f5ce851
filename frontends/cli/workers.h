// Threads that share numbered tasks, and hand in their results in order.
#ifndef WEFT_CLI_WORKERS_H
#define WEFT_CLI_WORKERS_H

#include <weft/support.h>
#include <weft/weft.h>

struct task_list {
    size_t count;
    void *user;
    // `worker` is below their count, and tells which thread's scratch to use.
    void (*work)(void *user, size_t worker, size_t task);
    // Follows each task's work on the same thread, one at a time and in the tasks' order.
    // Returning false drops all later tasks.
    bool (*deliver)(void *user, size_t worker, size_t task);
};

// How many threads suit that many tasks. `asked` is 0 for as many as there are processors.
size_t workers_count(uint32_t asked, size_t task_count);

// The calling thread is one of them. If others cannot be started, fewer do the work.
void workers_run(const struct task_list *tasks, size_t size);

// Lends threads to the library, one for each task.
weft_parallel_callback workers_run_all;

#endif
