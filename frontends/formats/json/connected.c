#include "model.h"

const weft_constraint_type weft_connected_types[] = {
    {0},
};
