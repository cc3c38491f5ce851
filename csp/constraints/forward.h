// What the forward-checked constraints share: they act once a single variable is undecided.
#ifndef WEFT_FORWARD_H
#define WEFT_FORWARD_H

#include <weft/propagator.h>

// A narrow variable loses its forbidden values once and for all. A wide one can lose them only as
// its bounds reach them, so the constraint has to watch those.
static inline weft_wake forward_wake(const weft_model *model, const weft_var *vars, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (weft_model_max(model, vars[i]) - weft_model_min(model, vars[i]) >= WEFT_NARROW_VALUES)
            return WEFT_WAKE_ON_BOUNDS;
    return WEFT_WAKE_ON_DECIDED;
}

#endif
