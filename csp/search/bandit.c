// Picks and rates the arms of a bandit.
#include "bandit.h"

// The part of the work that is shared evenly, whatever the gains.
static const double even_part = 0.25;

uint32_t weft_bandit_pick(const bandit *all) {
    uint32_t best = 0;
    for (uint32_t arm = 1; arm < all->count; arm++)
        if (all->arms[arm].due < all->arms[best].due)
            best = arm;
    return best;
}

static double yield_of(const bandit_arm *arm) {
    return arm->gain > 0 ? arm->gain / arm->work : 0;
}

static double share_of(const bandit *all, const bandit_arm *arm) {
    double total = 0;
    for (uint32_t other = 0; other < all->count; other++)
        total += yield_of(&all->arms[other]);
    if (total == 0)
        return 1.0 / all->count;
    return even_part / all->count + (1 - even_part) * yield_of(arm) / total;
}

void weft_bandit_report(bandit *all, uint32_t arm, double gain, uint64_t work) {
    bandit_arm *tried = &all->arms[arm];
    double spent = (double)work + 1, kept = all->memory / (all->memory + spent);
    tried->gain = tried->gain * kept + gain;
    tried->work = tried->work * kept + spent;
    tried->due += spent / share_of(all, tried);
}
