#include "model.h"

const weft_constraint_type weft_layout_types[] = {
    {0},
};
