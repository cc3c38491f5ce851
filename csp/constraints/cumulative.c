// Cumulative: tasks share a resource, and never need more of it at once than there is.
//
// A task is certain to run between its latest start and its earliest end. Those parts add up to a
// profile, and a task is pushed past any time where it no longer fits under the capacity.
#include <stdlib.h>

#include "window.h"

enum { START, DURATION, DEMAND, PARTS };

typedef struct cumulative_data {
    const weft_ref (*tasks)[PARTS];
    uint32_t count;
    weft_ref capacity;
} cumulative_data;

typedef struct task {
    int64_t earliest, latest, duration, demand;
} task;

// The profile has this height from this time until the next step.
typedef struct step {
    int64_t time, height;
} step;

typedef struct profile {
    step *steps;
    size_t count;
    uint64_t point; // the time that the latest deduction is about; saved, for `explain`
} profile;

// Other causes are the task that was pushed.
enum { OVERLOAD = INT32_MAX };

static void *create(const weft_call *call) {
    const cumulative_data *data = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    profile state = {.steps = WEFT_NEW(pool, step, 2 * (size_t)data->count)};
    return state.steps ? weft_copy(pool, &state, 1, sizeof state) : NULL;
}

static task task_at(const weft_call *call, uint32_t index) {
    const weft_ref *parts = ((const cumulative_data *)call->data)->tasks[index];
    return (task){weft_ref_min(call, parts[START]), weft_ref_max(call, parts[START]),
                  weft_ref_min(call, parts[DURATION]), weft_ref_min(call, parts[DEMAND])};
}

static bool surely_runs(task job, int64_t time) {
    return job.latest <= time && time < job.earliest + job.duration && job.demand > 0;
}

static int by_time(const void *a, const void *b) {
    return (((const step *)a)->time > ((const step *)b)->time) -
           (((const step *)a)->time < ((const step *)b)->time);
}

static void build_profile(const weft_call *call) {
    profile *load = call->state;
    size_t changes = 0;
    for (uint32_t index = 0; index < ((const cumulative_data *)call->data)->count; index++) {
        task job = task_at(call, index);
        if (surely_runs(job, job.latest)) {
            load->steps[changes++] = (step){job.latest, job.demand};
            load->steps[changes++] = (step){job.earliest + job.duration, -job.demand};
        }
    }
    qsort(load->steps, changes, sizeof *load->steps, by_time);
    load->count = 0;
    int64_t height = 0;
    for (size_t k = 0; k < changes; k++) {
        height += load->steps[k].height;
        if (k + 1 == changes || load->steps[k + 1].time != load->steps[k].time)
            load->steps[load->count++] = (step){load->steps[k].time, height};
    }
}

static bool deduce_at(const weft_call *call, int64_t time, weft_literal deduced, uint32_t cause) {
    profile *load = call->state;
    weft_save(call->store, &load->point);
    load->point = (uint64_t)time;
    return weft_enforce(call->store, deduced, cause);
}

// `job` is the task as it was when the profile was built.
static bool blocks(const weft_call *call, task job, const step *at) {
    int64_t others = at->height - (surely_runs(job, at->time) ? job.demand : 0);
    return others >
           weft_ref_max(call, ((const cumulative_data *)call->data)->capacity) - job.demand;
}

// Each push rests on one point in time, which makes for short explanations.
static bool push_task(const weft_call *call, uint32_t index, task job) {
    const profile *load = call->state;
    weft_ref start = ((const cumulative_data *)call->data)->tasks[index][START];
    for (const step *at = load->steps; at + 1 < load->steps + load->count; at++)
        for (int64_t earliest = 0; (earliest = weft_ref_min(call, start)) < at[1].time &&
                                   earliest + job.duration > at->time && blocks(call, job, at);) {
            int64_t time = WEFT_MIN(at[1].time, earliest + job.duration) - 1;
            if (!deduce_at(call, time, (weft_literal){start.var, WEFT_GE, time + 1}, index))
                return false;
        }
    for (const step *end = load->steps + load->count - 1; end > load->steps; end--)
        for (int64_t latest = 0; (latest = weft_ref_max(call, start)) < end->time &&
                                 latest + job.duration > end[-1].time &&
                                 blocks(call, job, end - 1);) {
            int64_t time = WEFT_MAX(end[-1].time, latest);
            if (!deduce_at(call, time, (weft_literal){start.var, WEFT_LE, time - job.duration},
                           index))
                return false;
        }
    return true;
}

static bool confine_all(const weft_call *call) {
    const cumulative_data *data = call->data;
    for (uint32_t index = 0; index < data->count; index++)
        if (!confine(call, data->tasks[index][DURATION], 0, WEFT_MAX_VALUE) ||
            !confine(call, data->tasks[index][DEMAND], 0, WEFT_MAX_VALUE))
            return false;
    return data->count == 0 || confine(call, data->capacity, 0, WEFT_MAX_VALUE);
}

static bool revise(const weft_call *call) {
    const cumulative_data *data = call->data;
    const profile *load = call->state;
    build_profile(call);
    weft_spend(call->store, data->count + data->count * load->count / 8);
    int64_t peak = 0;
    for (const step *at = load->steps; at < load->steps + load->count; at++) {
        peak = WEFT_MAX(peak, at->height);
        if (at->height > weft_ref_min(call, data->capacity) &&
            !deduce_at(call, at->time + (at[1].time - at->time) / 2,
                       (weft_literal){data->capacity.var, WEFT_GE, at->height}, OVERLOAD))
            return false;
    }
    for (uint32_t index = 0; load->count > 0 && index < data->count; index++) {
        task job = task_at(call, index);
        if (job.earliest < job.latest && job.duration > 0 &&
            peak > weft_ref_max(call, data->capacity) - job.demand &&
            job.demand <= weft_ref_max(call, data->capacity) && !push_task(call, index, job))
            return false;
    }
    return true;
}

static bool propagate(const weft_call *call) {
    return (!call->from_scratch || confine_all(call)) && revise(call);
}

static bool check(const weft_call *call) {
    return confine_all(call) && revise(call);
}

static void because_of_size(const weft_call *call, uint32_t index, task job) {
    const weft_ref *parts = ((const cumulative_data *)call->data)->tasks[index];
    weft_because_at_least(call->store, parts[DURATION].var, job.duration);
    weft_because_at_least(call->store, parts[DEMAND].var, job.demand);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const cumulative_data *data = call->data;
    int64_t time = (int64_t)((const profile *)call->state)->point, room = deduction->high;
    if (deduction->cause == CONFINED)
        return true;
    if (deduction->cause != OVERLOAD) {
        task job = task_at(call, deduction->cause);
        room = weft_ref_max(call, data->capacity) - job.demand;
        weft_because_at_most(call->store, data->capacity.var, room + job.demand);
        because_of_size(call, deduction->cause, job);
        weft_because(
            call->store,
            (weft_literal){deduction->var, deduction->relation,
                           deduction->relation == WEFT_GE ? time - job.duration + 1 : time});
    }
    for (uint32_t index = 0; room >= 0 && index < data->count; index++) {
        task job = task_at(call, index);
        if (index == deduction->cause || !surely_runs(job, time))
            continue;
        weft_because_at_most(call->store, data->tasks[index][START].var, time);
        weft_because_at_least(call->store, data->tasks[index][START].var, time - job.duration + 1);
        because_of_size(call, index, job);
        room -= job.demand;
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "cumulative",
    .check = check,
    .propagate = propagate,
    .create = create,
    .explain = explain,
    .priority = WEFT_PRIORITY_LATE,
};

weft_constraint weft_post_cumulative(weft_model *model, const weft_task *tasks, size_t count,
                                     weft_var capacity) {
    if (!weft_model_has_vars(model, &capacity, 1))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    weft_ref(*refs)[PARTS] = weft_alloc(pool, count, sizeof *refs);
    cumulative_data data = {(const weft_ref(*)[PARTS])refs, (uint32_t)count,
                            weft_ref_of(model, capacity)};
    posting post = {model, .def = {.propagator = &propagator, .wake = WEFT_WAKE_ON_BOUNDS}};
    int64_t room = WEFT_MAX_VALUE;
    for (size_t k = 0; k < count; k++) {
        const weft_var parts[PARTS] = {tasks[k].start, tasks[k].duration, tasks[k].demand};
        if (!weft_model_has_vars(model, parts, PARTS))
            return WEFT_NONE;
        for (size_t part = 0; part < PARTS; part++)
            refs[k][part] = weft_ref_of(model, parts[part]);
        room -= WEFT_MAX(weft_model_max(model, parts[DEMAND]), 0);
        if (room < 0)
            weft_pool_fail(pool, WEFT_ERROR_LIMIT, "the demands of a cumulative could reach 2^62");
        weft_posting_add(&post, refs[k], PARTS);
    }
    weft_posting_add(&post, &data.capacity, 1);
    return weft_posting_finish(&post, &data, sizeof data);
}
