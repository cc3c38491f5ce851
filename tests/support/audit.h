// Compares propagators' incremental state with a rebuild: a new solver that starts from the domains
// of a fixpoint must find nothing more to remove.
#ifndef WEFT_TESTS_AUDIT_H
#define WEFT_TESTS_AUDIT_H

#include "instance.h"

typedef struct audit audit;

// Has the instance's solvers record their fixpoints. Call it when the model is otherwise complete.
audit *audit_new(instance *it);

// Checks the latest fixpoint since audit_forget, if there was one. It must be from a solver at the
// full propagation level, whose expectations are switched on as the bits of `enabled` say.
bool audit_latest(audit *records, uint32_t enabled, weft_error *fault);
void audit_forget(audit *records);

// Has such a solver propagate just after a retraction. Stale state there loses no solution, since
// the search is incomplete anyway, so it shows only as deducing more than a rebuild does.
bool audit_retraction(audit *records, weft_solver *solver, uint32_t enabled, weft_error *fault);

#endif
