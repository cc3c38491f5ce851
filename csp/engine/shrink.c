// Shrinks a clash, by asking again with parts of it left out.
//
// Blocks of members are dropped for as long as the rest stays impossible, and the blocks are halved
// until they are single. A few culprits among n members thus take about log n trials each.
#include <weft/clues.h>
#include <weft/support.h>

static void reverse(uint32_t *first, uint32_t *end) {
    for (; end - first > 1; first++, end--) {
        uint32_t kept = *first;
        *first = end[-1];
        end[-1] = kept;
    }
}

// Exchanges the members before `middle` with those from there on.
static void rotate(uint32_t *first, uint32_t *middle, uint32_t *end) {
    reverse(first, middle);
    reverse(middle, end);
    reverse(first, end);
}

// Returns whether every block that was kept is shown to be needed.
static bool drop_blocks(uint32_t *members, size_t *count, size_t size, weft_clash_trial *trial,
                        void *user) {
    bool proved = true;
    for (size_t first = 0; first < *count;) {
        size_t length = WEFT_MIN(size, *count - first), rest = *count - length;
        rotate(members + first, members + first + length, members + *count);
        weft_outcome outcome = trial(user, members, rest);
        if (outcome == WEFT_IMPOSSIBLE) {
            *count = rest;
            continue;
        }
        rotate(members + first, members + rest, members + *count);
        proved = proved && outcome == WEFT_SOLVED;
        first += length;
    }
    return proved;
}

bool weft_shrink_clash(uint32_t *members, size_t *count, weft_clash_trial *trial, void *user) {
    for (size_t size = *count; size > 1; size = (size + 1) / 2)
        drop_blocks(members, count, size, trial, user);
    return drop_blocks(members, count, 1, trial, user);
}
