// Shares work among a few alternatives, such as sizes of window, by what each has lately gained for
// its work. None is ever starved, since what pays changes as a solution gets better.
#ifndef WEFT_SEARCH_BANDIT_H
#define WEFT_SEARCH_BANDIT_H

#include <weft/support.h>

enum { MOST_ARMS = 16 };

// Only the four basic operations are used on these numbers, so every machine gets the same.
typedef struct bandit_arm {
    double gain, work; // sums, in which old trials count for ever less
    double due;        // its work so far, each piece divided by its share at the time
} bandit_arm;

typedef struct bandit {
    bandit_arm arms[MOST_ARMS];
    uint32_t count;
    double memory; // the work after which a trial counts for about a third
} bandit;

// The arm whose turn it is.
uint32_t weft_bandit_pick(const bandit *all);

// The gain of a trial may be negative.
void weft_bandit_report(bandit *all, uint32_t arm, double gain, uint64_t work);

#endif
