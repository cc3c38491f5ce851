// The constraint solver: all that a program needs to state a problem and solve it.
#ifndef WEFT_CSP_H
#define WEFT_CSP_H

#include <weft/clues.h>
#include <weft/constraints.h>
#include <weft/graph.h>
#include <weft/interrupt.h>
#include <weft/model.h>
#include <weft/near_miss.h>
#include <weft/solver.h>

#endif
