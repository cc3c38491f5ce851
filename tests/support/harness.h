// The brute-force harness, which every constraint joins with two functions:
//
//     static bool ascending(const int64_t *values, size_t count, void *data) { ... }
//
//     static void post_ascending(instance *it) {
//         scope vars = instance_scope(it, 1, 4);
//         weft_constraint posted = weft_post_ascending(it->model, vars.vars, vars.count);
//         instance_expect(it, posted, vars, ascending, NULL);
//     }
//
// harness_check(post_ascending) then builds small random instances of up to three such constraints.
// The solver must find exactly what brute force finds under every kind of option, also after a
// random mix of steps, decisions, undoing, retraction, pins and switches. Every explanation
// that it gives on some random dives is checked too. For a constraint on maps,
// see tiny_map.h.
//
// A failure names its seed. WEFT_SEED=N in the environment runs that instance alone and prints what
// is done to it; WEFT_ROUNDS=N runs N instances.
#ifndef WEFT_TESTS_HARNESS_H
#define WEFT_TESTS_HARNESS_H

#include "instance.h"

// Posts one random constraint, and tells instance_expect what it means.
typedef void instance_builder(instance *it);

// Fails the test unless the solver agrees with brute force.
void harness_check(instance_builder *build);

// The same without failing the test: returns false and describes the first disagreement. `prepare`
// gives each instance its model; NULL gives it an empty one.
bool harness_run(instance_builder *prepare, instance_builder *build, weft_error *fault);

#endif
