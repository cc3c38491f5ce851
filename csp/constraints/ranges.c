// Arithmetic on ranges of values.
#include <stdlib.h>

#include "posting.h"

// Stands for anything larger than a value can be.
#define BEYOND (WEFT_MAX_VALUE + 1)

static const weft_range nothing = {BEYOND, -BEYOND};

static void take_in(weft_range *range, int64_t value) {
    *range = (weft_range){WEFT_MIN(range->min, value), WEFT_MAX(range->max, value)};
}

static int64_t product(int64_t a, int64_t b) {
    int64_t exact = 0;
    if (__builtin_mul_overflow(a, b, &exact) || exact > BEYOND || exact < -BEYOND)
        return (a < 0) == (b < 0) ? BEYOND : -BEYOND;
    return exact;
}

static int64_t quotient(int64_t a, int64_t b, bool floored) {
    return a / b - (floored && a % b != 0 && (a < 0) != (b < 0));
}

// The base must not be 0 if the exponent is negative.
static int64_t power(int64_t base, int64_t exponent) {
    if (llabs(base) == 1)
        return exponent % 2 ? base : 1;
    int64_t result = exponent >= 0;
    // Beyond this only the sign changes.
    for (int64_t left = WEFT_MIN(exponent, 64 + exponent % 2); left > 0; left--)
        result = product(result, base);
    return result;
}

static bool is_within(weft_range range, int64_t value) {
    return value >= range.min && value <= range.max;
}

static weft_range power_range(weft_range x, weft_range y) {
    const int64_t bases[] = {x.min, x.max, -1, 0, 1};
    const int64_t exponents[] = {y.min, y.min + 1, y.max - 1, y.max, -2, -1, 0, 1};
    weft_range found = nothing;
    for (const int64_t *base = bases; base < bases + WEFT_LENGTH(bases); base++)
        for (const int64_t *raised = exponents; raised < exponents + WEFT_LENGTH(exponents);
             raised++)
            if (is_within(x, *base) && is_within(y, *raised) && (*base != 0 || *raised >= 0))
                take_in(&found, power(*base, *raised));
    return found;
}

// Here and below the divisors all have one sign.
static void take_in_quotients(weft_range *found, weft_range x, weft_range y, bool floored) {
    for (int corner = 0; y.min <= y.max && corner < 4; corner++)
        take_in(found, quotient(corner & 1 ? x.min : x.max, corner & 2 ? y.min : y.max, floored));
}

static void take_in_remainders(weft_range *found, weft_range x, weft_range y, bool floored) {
    if (y.min > y.max)
        return;
    int64_t times = quotient(x.min, y.min, floored);
    int64_t largest = WEFT_MAX(llabs(y.min), llabs(y.max)) - 1;
    if (y.min == y.max && times == quotient(x.max, y.min, floored)) {
        take_in(found, x.min - times * y.min);
        take_in(found, x.max - times * y.min);
    } else if (floored) {
        take_in(found, 0);
        take_in(found, y.min > 0 ? largest : -largest);
    } else {
        take_in(found, WEFT_MAX(WEFT_MIN(x.min, 0), -largest));
        take_in(found, WEFT_MIN(WEFT_MAX(x.max, 0), largest));
    }
}

static weft_range division_range(weft_operation operation, weft_range x, weft_range y) {
    bool floored = operation == WEFT_FLOOR_DIVIDE || operation == WEFT_FLOOR_REMAINDER;
    void (*take)(weft_range *, weft_range, weft_range, bool) =
        operation == WEFT_DIVIDE || operation == WEFT_FLOOR_DIVIDE ? take_in_quotients
                                                                   : take_in_remainders;
    weft_range found = nothing;
    take(&found, x, (weft_range){y.min, WEFT_MIN(y.max, -1)}, floored);
    take(&found, x, (weft_range){WEFT_MAX(y.min, 1), y.max}, floored);
    return found;
}

weft_range weft_operation_range(weft_operation operation, weft_range x, weft_range y) {
    weft_range found = nothing;
    switch (operation) {
    case WEFT_TIMES:
        for (int corner = 0; corner < 4; corner++)
            take_in(&found, product(corner & 1 ? x.min : x.max, corner & 2 ? y.min : y.max));
        return found;
    case WEFT_POWER:
        return power_range(x, y);
    case WEFT_ABS:
        return (weft_range){WEFT_MAX(WEFT_MAX(x.min, -x.max), 0), WEFT_MAX(x.max, -x.min)};
    default:
        return division_range(operation, x, y);
    }
}
