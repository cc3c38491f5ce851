// Follows a chain of deductions to its end, and grades it.
#include "chain.h"

const grade_word weft_grade_words[] = {
    {"easy", 0}, {"medium", 30}, {"hard", 50}, {"fiendish", 70}, {NULL, UINT32_MAX}};

const char *weft_word_for_grade(uint32_t grade) {
    const grade_word *each = weft_grade_words;
    while (each[1].least <= grade)
        each++;
    return each->word;
}

// The hardest step, and a third of a point more each time that the number of such steps doubles.
// One that is half as hard counts for an eighth. Only places are always there, and count for none.
static uint32_t grade_of(const number_list *efforts) {
    uint64_t hardest = ONLY_PLACE, total = 0;
    for (size_t k = 0; k < efforts->count; k++) {
        uint64_t each = efforts->items[k];
        hardest = WEFT_MAX(hardest, each);
        total += each > ONLY_PLACE ? each * each * each : 0;
    }
    uint64_t unit = hardest * hardest * hardest;
    return (uint32_t)hardest +
           (10 * (weft_log2(WEFT_MAX(total, unit)) - weft_log2(unit)) / 3 >> 16);
}

static chain_end find_end(const chain *links) {
    for (size_t k = 0; k < links->unknowns.count; k++)
        if (links->unknowns.items[k].placing == OPEN && !links->unknowns.items[k].is_free)
            return CHAIN_STUCK;
    return links->open_count > 0 ? CHAIN_AMBIGUOUS : CHAIN_SOLVED;
}

static void follow(chain *links, hint_wish wish, explanation *told) {
    uint32_t seen = (uint32_t)links->facts.count;
    while (
        links->open_count > 0 && weft_trials_ok(&links->ask) &&
        (weft_deduce_single(links) || weft_deduce_locally(links) || weft_deduce_globally(links))) {
        if (weft_is_interrupted(&links->ask.interrupt))
            weft_pool_fail(links->pool, WEFT_ERROR_LIMIT, "interrupted");
        for (; wish != WANT_GRADE && seen < links->facts.count; seen++) {
            if (links->facts.items[seen].literal.relation != WEFT_EQ)
                continue;
            weft_chain_tell(links, seen, told);
            if (wish == WANT_NEXT) {
                told->end = CHAIN_CUT;
                return;
            }
        }
    }
    told->end = find_end(links);
    told->grade = told->end == CHAIN_SOLVED ? grade_of(&links->efforts) : 0;
}

explanation weft_explain_puzzle(const rulebook *book, hint_wish wish,
                                const weft_interrupt *interrupt) {
    explanation told = {.grade = 0};
    chain links;
    if (weft_chain_open(&links, book, interrupt, &told.end))
        follow(&links, wish, &told);
    told.work = links.ask.work;
    weft_trials_close(&links.ask);
    return told;
}
