// A small random problem, stated twice: as a model for the solver, and as plain functions for brute
// force.
#ifndef WEFT_TESTS_INSTANCE_H
#define WEFT_TESTS_INSTANCE_H

#include <weft/csp.h>
#include <weft/support.h>

enum { MAX_SCOPE = 24, MAX_EXPECTATIONS = 32 };

typedef struct scope {
    weft_var vars[MAX_SCOPE];
    size_t count;
} scope;

// A variable as brute force sees it: one place in a row of values.
typedef struct column {
    weft_var var;
    WEFT_ARRAY(int64_t) values; // ascending
} column;

typedef struct expectation {
    weft_constraint constraint;
    scope vars;
    weft_predicate *holds;
    void *data;
} expectation;

typedef struct instance instance;

// For instances whose first columns are cells, and hold what the cells show instead of the values
// of their variables.
typedef struct cell_hooks {
    // Whether the rules allow the cell `last` of a row, given the cells before it.
    bool (*fits)(const instance *it, const int64_t *row, size_t last);
    void (*read)(const instance *it, const weft_solver *solver, int64_t *row);
    // Pins the cell at random, and says in `allowed` what it may then show, a bit for each.
    bool (*pin)(instance *it, weft_solver *solver, size_t cell, uint64_t *allowed,
                weft_error *error);
    // Frees the model, along with whatever owns it.
    void (*release)(instance *it);
} cell_hooks;

struct instance {
    weft_model *model;
    weft_pool *pool; // for a builder's data
    weft_random random;
    // Set this if a propagator may deduce more when it starts from scratch than it does step by
    // step, or runs at WEFT_PRIORITY_LAST. The two are then not compared.
    bool stops_early;
    struct tiny_map *map; // NULL for plain variables

    // The rest is the harness's.
    const cell_hooks *hooks;
    size_t cell_count;
    column columns[MAX_SCOPE];
    size_t column_count;
    uint64_t space; // how many rows the columns make
    expectation expectations[MAX_EXPECTATIONS];
    size_t expectation_count;
    bool has_wide, verbose;
};

// A random number from `min` to `max`.
int64_t random_between(weft_random *random, int64_t min, int64_t max);
bool random_one_in(weft_random *random, uint64_t chances);

// A variable with values near 0. It may be one that the instance has already, may have holes, and
// may have a width at the edge of a word or be wide.
weft_var instance_var(instance *it);

// From `fewest` to `most` variables, each from instance_var.
scope instance_scope(instance *it, size_t fewest, size_t most);

// A new variable from `min` to `max`, with holes if that is more than a few values.
weft_var instance_range(instance *it, int64_t min, int64_t max);

// Says that a constraint means `holds` on the values of `vars`.
void instance_expect(instance *it, weft_constraint constraint, scope vars, weft_predicate *holds,
                     void *data);

// Prints a line if the instance is being replayed.
void instance_log(const instance *it, const char *format, ...) WEFT_PRINTF(2, 3);

bool relation_holds(int64_t left, weft_relation relation, int64_t right);

#endif
