// The orders in which variables are decided, and in which their values are tried.
#ifndef WEFT_SEARCH_BRANCHERS_H
#define WEFT_SEARCH_BRANCHERS_H

#include "../engine/solver.h"

// What makes a part returns NULL if out of memory.

// by_rank.c

// A random variable of those with the least entropy, or with the fewest values. A search that
// patches gives the `room` that it wants for its history, and then takes large blocks in bands.
brancher *weft_brancher_by_rank(weft_store *store, weft_var_order kind, size_t room);

// by_scan.c

// The first variable that is undecided.
brancher *weft_brancher_in_order(weft_store *store);

// The variable with the fewest values for the conflicts that it has been in.
brancher *weft_brancher_by_failures(weft_solver *solver);

// A focus on the variable of the latest conflict, for as long as it is undecided.
weft_var weft_choose_last_conflict(brancher *self, weft_solver *solver);

// Every variable before these is decided, among the ordinary and the deferred ones.
typedef struct cursors {
    weft_var ordinary, deferred;
} cursors;

void weft_cursors_widened(cursors *at, const weft_var *vars, size_t count);

// The first deferred variable that is undecided, or WEFT_NONE.
weft_var weft_first_deferred(cursors *at, const weft_store *store);

// values.c

// The value order of the solver's options, with the constraints' bias and without saved values.
value_chooser *weft_values_new(weft_solver *solver);

// The same choice without the bias.
weft_literal weft_choose_value(weft_store *store, weft_var var);

// odds.c

// Draws values by their weights, as the constraints' `bias` changes them.
value_chooser *weft_values_biased(weft_store *store);

#endif
