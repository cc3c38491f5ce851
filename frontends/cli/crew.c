// A worker takes the next task, does it, and waits for its turn to deliver it.
#include "crew.h"

#include <pthread.h>
#include <unistd.h>

enum { LARGEST_CREW = 1024 };

struct crew {
    const struct crew_job *job;
    pthread_mutex_t lock;
    pthread_cond_t delivered;
    size_t workers, next_task, next_delivery;
    bool stopped;
};

static void *serve(void *shared) {
    struct crew *crew = shared;
    const struct crew_job *job = crew->job;
    pthread_mutex_lock(&crew->lock);
    size_t worker = crew->workers++;
    while (!crew->stopped && crew->next_task < job->task_count) {
        size_t task = crew->next_task++;
        pthread_mutex_unlock(&crew->lock);
        job->work(job->user, worker, task);
        pthread_mutex_lock(&crew->lock);
        while (crew->next_delivery != task)
            pthread_cond_wait(&crew->delivered, &crew->lock);
        crew->stopped = crew->stopped || !job->deliver(job->user, worker, task);
        crew->next_delivery++;
        pthread_cond_broadcast(&crew->delivered);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

size_t crew_size(uint32_t asked, size_t task_count) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = asked ? asked : (size_t)WEFT_MAX(processors, 1);
    return WEFT_MAX(WEFT_MIN(WEFT_MIN(wanted, task_count), LARGEST_CREW), 1);
}

void crew_run(const struct crew_job *job, size_t size) {
    struct crew crew = {job, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .workers = 0};
    pthread_t threads[LARGEST_CREW];
    size_t started = 0;
    while (started + 1 < size && pthread_create(&threads[started], NULL, serve, &crew) == 0)
        started++;
    serve(&crew);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
