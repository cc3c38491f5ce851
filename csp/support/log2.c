// A fixed-point logarithm that gives the same bits everywhere.
#include <weft/support.h>

uint32_t weft_log2(uint64_t number) {
    uint32_t whole = 63 - (uint32_t)__builtin_clzll(number);
    // The number is 2^whole * (1 + x), and a polynomial in x, to 24 bits, gives log2(1 + x) to
    // within 1/4000. It is exact at both ends, so powers of two are exact.
    uint64_t x = ((number << (63 - whole)) >> 39) & 0xffffff;
    uint64_t term = 3196170 - ((x * 744760) >> 24);
    term = 6933080 - ((x * term) >> 24);
    term = 11893870 - ((x * term) >> 24);
    term = 24189416 - ((x * term) >> 24);
    return (whole << 16) + (uint32_t)((x * term) >> 32);
}
