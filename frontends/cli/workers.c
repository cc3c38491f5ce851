// A worker takes the next task, does it, and waits for its turn to deliver it.
#include "workers.h"

#include <pthread.h>
#include <unistd.h>

enum { MOST_WORKERS = 1024 };

struct queue {
    const struct task_list *tasks;
    pthread_mutex_t lock;
    pthread_cond_t delivered;
    size_t workers, next_task, next_delivery;
    bool stopped;
};

static void *serve(void *shared) {
    struct queue *queue = shared;
    const struct task_list *tasks = queue->tasks;
    pthread_mutex_lock(&queue->lock);
    size_t worker = queue->workers++;
    while (!queue->stopped && queue->next_task < tasks->count) {
        size_t task = queue->next_task++;
        pthread_mutex_unlock(&queue->lock);
        tasks->work(tasks->user, worker, task);
        pthread_mutex_lock(&queue->lock);
        while (queue->next_delivery != task)
            pthread_cond_wait(&queue->delivered, &queue->lock);
        queue->stopped = queue->stopped || !tasks->deliver(tasks->user, worker, task);
        queue->next_delivery++;
        pthread_cond_broadcast(&queue->delivered);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

size_t workers_count(uint32_t asked, size_t task_count) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = asked ? asked : (size_t)WEFT_MAX(processors, 1);
    return WEFT_MAX(WEFT_MIN(WEFT_MIN(wanted, task_count), MOST_WORKERS), 1);
}

void workers_run(const struct task_list *tasks, size_t size) {
    struct queue queue = {tasks, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .workers = 0};
    pthread_t threads[MOST_WORKERS];
    size_t started = 0;
    while (started + 1 < size && pthread_create(&threads[started], NULL, serve, &queue) == 0)
        started++;
    serve(&queue);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

struct lent_task {
    weft_task_callback *run;
    void *shared;
};

static void run_lent(void *user, size_t worker, size_t task) {
    (void)worker;
    const struct lent_task *lent = user;
    lent->run(lent->shared, task);
}

static bool go_on(void *user, size_t worker, size_t task) {
    (void)user, (void)worker, (void)task;
    return true;
}

void workers_run_all(void *user, size_t count, weft_task_callback *task, void *shared) {
    (void)user;
    struct lent_task lent = {task, shared};
    workers_run(&(struct task_list){count, &lent, run_lent, go_on}, WEFT_MIN(count, MOST_WORKERS));
}
