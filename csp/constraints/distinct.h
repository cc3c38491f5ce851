// What the parts of all-different share.
#ifndef WEFT_CONSTRAINTS_DISTINCT_H
#define WEFT_CONSTRAINTS_DISTINCT_H

#include "window.h"

// Posts the part that makes it domain-consistent, unless the values span too much for that.
void weft_post_matching_part(weft_model *model, const weft_ref *refs, size_t count);

#endif
