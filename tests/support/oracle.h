// Brute force: every assignment of an instance, and what a solver may say about them.
#ifndef WEFT_TESTS_ORACLE_H
#define WEFT_TESTS_ORACLE_H

#include "instance.h"

typedef enum row_state {
    ROW_UNSEEN,
    ROW_SEEN,         // the solver has moved on from it, and must not come back
    ROW_SEEN_EARLIER, // that enumeration was broken off, so it may come again or not
} row_state;

typedef struct row {
    const int64_t *values;
    uint32_t broken; // the expectations that it breaks, a bit for each
    uint32_t pinned; // the columns whose pins it breaks, likewise
    row_state state;
} row;

typedef struct oracle {
    instance *it;
    WEFT_ARRAY(row) rows; // in ascending order
    uint32_t enabled;     // a bit for each expectation
    row *current;         // the solution that oracle_judge saw last
} oracle;

// Lists the rows. Returns false if there are too many for a quick test.
bool oracle_init(oracle *truth, instance *it);

// Goes back to no pins, every constraint on and nothing seen.
void oracle_clear(oracle *truth);

bool oracle_allows(const oracle *truth, const row *candidate);
size_t oracle_count(const oracle *truth);

// Whether the solver is right to report this outcome.
bool oracle_judge(oracle *truth, const weft_solver *solver, weft_outcome outcome,
                  weft_error *fault);

// Steps through all the solutions that are left, and judges each outcome.
bool oracle_enumerate(oracle *truth, weft_solver *solver, uint64_t budget, weft_error *fault);

#endif
