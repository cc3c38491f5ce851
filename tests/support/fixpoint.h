// Lets a test look at the domains each time propagation has nothing more to do.
#ifndef WEFT_TESTS_FIXPOINT_H
#define WEFT_TESTS_FIXPOINT_H

#include <weft/propagator.h>

// It may narrow domains as a propagator does, and then sees the next fixpoint.
typedef bool fixpoint_watcher(weft_store *store, void *user);

// Posts a constraint on all the model's variables that runs after every other, and always holds.
void watch_fixpoints(weft_model *model, fixpoint_watcher *watcher, void *user);

#endif
