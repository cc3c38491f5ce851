// Choosing what to decide next: a variable, and then a value.
#ifndef WEFT_ENGINE_ORDER_H
#define WEFT_ENGINE_ORDER_H

#include "entropy.h"
#include "store.h"

enum { MEMO_BITS = 10 };

typedef struct known_rank {
    uint64_t domain;
    uint32_t rank;
} known_rank;

typedef struct var_order {
    weft_var_order kind;
    bool ranked; // by entropy or by fewest values, in the buckets
    buckets buckets;
    weft_var horizon; // the leading block's variables from here on must wait, and have no rank
    // The leading block is where a map's time goes, so its variables have one of two quick ways.
    weft_var quick_count; // how many of them: those below the horizon, unless they are wide
    known_rank *memo;     // by a hash of the domain, if the values are so few that domains recur
    uint16_t *by_size;    // or else these, which are provisional if the values have weights
    bool provisional;
    WEFT_ARRAY(weft_var) widened; // their ranks are out of date
    size_t ranked_up_to;          // and so are those of the trail's variables from here on
    uint32_t *failures;           // by variable
    // Every variable before these is decided, among the ordinary and the deferred ones.
    weft_var first_open, first_open_deferred;
} var_order;

bool weft_order_init(var_order *order, weft_store *store);

// Forgets what conflicts have taught it.
void weft_order_reset(var_order *order, const weft_store *store);

// Starts again from the present domains, with an empty trail.
void weft_order_rebuild(var_order *order, weft_store *store);

// Call when values have come back to these variables.
void weft_order_widened(var_order *order, weft_store *store, const weft_var *vars, size_t count);

// Takes in the changes on the trail. Call it at a fixpoint.
void weft_order_update(var_order *order, weft_store *store);

// Counts a conflict against the variables of `def`, which may be NULL.
void weft_order_blame(var_order *order, const weft_store *store, const weft_constraint_def *def);

// The variable to decide next, or WEFT_NONE if all are decided.
weft_var weft_order_next(var_order *order, weft_store *store);

// The decision to try on an undecided variable.
weft_literal weft_choose_value(weft_store *store, weft_var var);

#endif
