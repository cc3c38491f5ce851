// Checks explanations. It is the one part of the tests that looks inside the solver.
#ifndef WEFT_TESTS_EXPLANATIONS_H
#define WEFT_TESTS_EXPLANATIONS_H

#include "instance.h"

// Makes random decisions until there is a conflict or a solution, and has every deduction on the
// way explained. Each explanation must be true, and with its constraint imply the deduction.
bool explanations_hold(instance *it, weft_error *fault);

#endif
