// The best maps of a series so far, for --best.
#ifndef WEFT_CLI_SHORTLIST_H
#define WEFT_CLI_SHORTLIST_H

#include <weft/support.h>
#include <weft/weft.h>

struct candidate {
    weft_wave *wave;
    uint64_t seed;
    double cost;
};

struct shortlist {
    weft_pool *pool;
    uint32_t room;
    WEFT_ARRAY(struct candidate) list; // best first; of equals, the one that was offered first
};

// If the solved wave is among the best, the list takes it over. It then leaves in its place the
// wave that has dropped out, or NULL.
bool shortlist_offer(struct shortlist *best, weft_wave **wave, uint64_t seed, weft_error *error);

void shortlist_free(struct shortlist *best);

#endif
