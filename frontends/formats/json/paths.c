#include "model.h"

const weft_constraint_type weft_path_types[] = {
    {0},
};
