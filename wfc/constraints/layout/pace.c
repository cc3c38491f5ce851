// The feedback that keeps a count on course.
#include "pace.h"

enum {
    GAIN = 2,       // doublings of the odds for each standard deviation of lag
    LEVEL_GAIN = 3, // the same, around one cell
    PATIENCE = 4,   // the steady push moves this many times more slowly than the lag is made up
    ONE = 1 << 16,
};

static int64_t clamp(int64_t number, int64_t low, int64_t high) {
    return WEFT_MIN(WEFT_MAX(number, low), high);
}

static int64_t variance_at(int64_t rate) {
    return WEFT_MAX(rate * (ONE - rate) / ONE, ONE / 64);
}

pacer weft_pacer_start(int64_t aim, tally now) {
    return (pacer){.aim = aim, .start = now, .open = now.open};
}

// A proportional and integral controller. The lag is measured against what chance alone would do
// in the cells that are left, so the grip is loose at first and tightens to a single cell.
int64_t weft_pacer_push(pacer *course, tally now) {
    int64_t wanted = course->aim - course->start.counted;
    int64_t rate = clamp(wanted * ONE / WEFT_MAX(course->start.open, 1), 0, ONE);
    int64_t lag = (course->aim - now.counted) * ONE - rate * now.open;
    int64_t variance = variance_at(rate);
    int64_t deviation = square_root(now.open * variance / ONE) + 1;
    int64_t prompt = clamp(lag * GAIN / deviation, -FULL_PUSH, FULL_PUSH);
    int64_t memory = deviation * ONE / variance * PATIENCE / GAIN; // in cells
    int64_t settled = clamp(course->open - now.open, 0, memory);
    course->open = now.open;
    course->steady = clamp(course->steady + prompt * settled / memory, 0, FULL_PUSH);
    return clamp(course->steady + prompt, 0, FULL_PUSH);
}

int64_t weft_level_push(int64_t wanted, int64_t cells, plot around, uint32_t plot_cells) {
    int64_t rate = clamp(wanted * ONE / WEFT_MAX(cells, 1), 0, ONE);
    int64_t lag = (rate * around.settled - (int64_t)ONE * around.counted) / PLOT_UNIT;
    int64_t deviation = square_root(plot_cells * variance_at(rate) / ONE) + 1;
    int64_t by_chance = clamp(lag, -deviation * ONE / 2, deviation * ONE / 2);
    return (lag - by_chance) * LEVEL_GAIN / deviation;
}

void weft_ration_bias(ration *spread, weft_odds *odds, const uint64_t *values, int64_t left,
                      int64_t open) {
    uint64_t inside = weft_odds_weight(odds, values), total = weft_odds_weight(odds, NULL);
    uint64_t chance = inside * ONE / total;
    spread->offered += chance;
    uint64_t settled = (uint64_t)WEFT_MAX(spread->open - open, 0) + 1;
    uint64_t expected = spread->offered / settled * (uint64_t)open;
    if (expected <= (uint64_t)left * ONE)
        return;
    // The chance, not the odds, is to shrink by the ratio of what is left to what is expected.
    uint64_t kept = ((uint64_t)left * ONE << 24) / expected;
    uint64_t rest = ((UINT64_C(1) << 24) * ONE - kept * chance) / WEFT_MAX(ONE - chance, 1);
    for (; rest > UINT32_MAX; rest /= 2)
        kept /= 2;
    weft_odds_scale(odds, values, (uint32_t)kept, (uint32_t)rest);
}
