// Fractal gradient noise, in fixed point.
#include "../layout/pace.h"
#include "biomes.h"

enum { ONE = 1 << 16 };

// The standard deviation of one octave, in a ONE.
enum { DEVIATION = ONE / 4 };

// The two lines of the lattice on either side of a cell, and how far it is from the first.
typedef struct span {
    int64_t lines[2], along;
} span;

// A map that wraps has a whole number of spans. `shift` keeps the octaves' lattices apart, since
// each is 0 at its own points.
static span span_of(noise_axis axis, int64_t scale, int64_t shift) {
    int64_t spans = axis.period ? WEFT_MAX((axis.period + scale / 2) / scale, 1) : 1;
    int64_t length = axis.period ? axis.period : scale, stretched = axis.at * spans;
    int64_t rest = (stretched % length + length) % length, line = (stretched - rest) / length;
    int64_t along = (2 * rest + axis.staggered * spans) * ONE / (2 * length) + shift;
    line += along / ONE;
    if (axis.period)
        return (span){{line % spans, (line + 1) % spans}, along % ONE};
    return (span){{line, line + 1}, along % ONE};
}

// The height of a lattice point's tangent plane, at an offset from it.
static int64_t slope(uint64_t seed, int64_t x, int64_t y, int64_t dx, int64_t dy) {
    // Sines, in steps of a sixteenth of a turn, none of which lies along an axis.
    static const int32_t sines[16] = {12785,  36410,  54491,  64277,  64277,  54491,
                                      36410,  12785,  -12785, -36410, -54491, -64277,
                                      -64277, -54491, -36410, -12785};
    weft_random random = {seed ^ (uint64_t)x};
    random.state = weft_random_next(&random) ^ (uint64_t)y;
    uint64_t angle = weft_random_next(&random) % 16;
    return (sines[(angle + 4) % 16] * dx + sines[angle] * dy) / ONE;
}

// Goes from `from` to `to` along 6t^5 - 15t^4 + 10t^3, which leaves no crease at either end.
static int64_t ease(int64_t from, int64_t to, int64_t t) {
    int64_t cube = t * t / ONE * t / ONE;
    int64_t part = cube * (t * (6 * t - 15 * ONE) / ONE + 10 * ONE) / ONE;
    return from + (to - from) * part / ONE;
}

static int64_t octave_at(weft_random *random, int64_t scale, noise_axis x, noise_axis y) {
    uint64_t seed = weft_random_next(random);
    span across = span_of(x, scale, (int64_t)(seed % ONE));
    span down = span_of(y, scale, (int64_t)(seed / ONE % ONE));
    int64_t rows[2];
    for (int row = 0; row < 2; row++) {
        int64_t dy = down.along - row * ONE;
        rows[row] = ease(slope(seed, across.lines[0], down.lines[row], across.along, dy),
                         slope(seed, across.lines[1], down.lines[row], across.along - ONE, dy),
                         across.along);
    }
    return ease(rows[0], rows[1], down.along);
}

// A sum of octaves is about normally distributed. Its cumulative distribution spreads it evenly,
// so that a band's bounds are also its share of the map.
static uint32_t spread_evenly(int64_t sum, int64_t deviation) {
    // The share of a normal distribution between its mean and each half deviation, in a ONE.
    static const int32_t shares[] = {0, 12548, 22370, 28390, 31277, 32361, 32680, 32753, 32767};
    int64_t last = (int64_t)WEFT_LENGTH(shares) - 1;
    int64_t halves = WEFT_MIN(WEFT_MAX(sum, -sum) * 2 * ONE / deviation, last * ONE - 1);
    const int32_t *step = &shares[halves / ONE];
    int64_t share = step[0] + (step[1] - step[0]) * (halves % ONE) / ONE;
    return (uint32_t)(ONE / 2 + (sum < 0 ? -share : share));
}

uint32_t weft_noise_at(const weft_noise *noise, uint64_t seed, noise_axis x, noise_axis y) {
    weft_random random = {seed};
    int64_t sum = 0, variance = 0;
    for (uint32_t octave = 0; octave < noise->detail && noise->scale >> octave > 0; octave++) {
        sum += octave_at(&random, noise->scale >> octave, x, y) / (1 << octave);
        variance += (int64_t)(DEVIATION >> octave) * (DEVIATION >> octave);
    }
    return spread_evenly(sum, square_root(variance) | 1);
}
