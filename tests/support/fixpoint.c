// A propagator of the last priority that only calls a test back.
#include "fixpoint.h"

typedef struct watch {
    fixpoint_watcher *watcher;
    void *user;
} watch;

static bool always(const weft_call *call) {
    (void)call;
    return true;
}

static bool call_back(const weft_call *call) {
    const watch *data = call->data;
    return data->watcher(call->store, data->user);
}

static const weft_propagator watching = {
    .name = "watcher",
    .check = always,
    .propagate = call_back,
    .priority = WEFT_PRIORITY_LAST,
};

void watch_fixpoints(weft_model *model, fixpoint_watcher *watcher, void *user) {
    weft_post(model, &(weft_constraint_def){
                         .propagator = &watching,
                         .data = weft_copy(weft_model_pool(model), &(watch){watcher, user}, 1,
                                           sizeof(watch)),
                         .count = weft_model_var_count(model),
                     });
}
