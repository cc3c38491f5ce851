// A propagator of your own. It finds the number whose k-th digit says how many ks it has.
#include <stdio.h>
#include <stdlib.h>

#include <weft/csp.h>
#include <weft/propagator.h>

enum { DIGITS = 10 };

// Of the variables 0 to DIGITS - 1, `total` many are `value`.
typedef struct tally {
    int64_t value;
    weft_var total;
} tally;

static bool check(const weft_call *call) {
    const tally *rule = call->data;
    int64_t found = 0;
    for (weft_var var = 0; var < DIGITS; var++)
        found += weft_min(call->store, var) == rule->value;
    return found == weft_min(call->store, rule->total);
}

// The total lies between the variables that must have the value and those that can.
static bool propagate(const weft_call *call) {
    const tally *rule = call->data;
    weft_store *store = call->store;
    int64_t must = 0, can = 0;
    for (weft_var var = 0; var < DIGITS; var++) {
        bool possible = weft_has(store, var, rule->value);
        can += possible;
        must += possible && weft_is_decided(store, var);
    }
    weft_spend(store, DIGITS);
    return weft_set_min(store, rule->total, must, WEFT_NONE) &&
           weft_set_max(store, rule->total, can, WEFT_NONE);
}

static const weft_propagator tallying = {.name = "tally", .check = check, .propagate = propagate};

static void post_tally(weft_model *model, tally rule) {
    const tally *data = weft_copy(weft_model_pool(model), &rule, 1, sizeof rule);
    weft_post(model,
              &(weft_constraint_def){.propagator = &tallying, .data = data, .count = DIGITS});
}

int main(void) {
    weft_model *model = weft_model_new(NULL);
    if (!model)
        return EXIT_FAILURE;
    weft_model_block(model, DIGITS, 0, DIGITS - 1);
    for (weft_var digit = 0; digit < DIGITS; digit++)
        post_tally(model, (tally){.value = digit, .total = digit});

    weft_error error;
    weft_solver *solver = weft_solver_new(model, NULL, &error);
    int64_t number = 0;
    if (!solver)
        fprintf(stderr, "%s\n", error.message);
    else if (weft_solver_solve(solver) == WEFT_SOLVED)
        for (weft_var digit = 0; digit < DIGITS; digit++)
            number = number * 10 + weft_solver_value(solver, digit);
    printf("%lld\n", (long long)number);

    weft_solver_free(solver);
    weft_model_free(model);
    return number == 6210001000 ? EXIT_SUCCESS : EXIT_FAILURE;
}
