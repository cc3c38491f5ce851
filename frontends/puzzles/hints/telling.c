// Turns facts into hints. A value that is ruled out is told only if a later step rests on it.
#include "../../formats/io/sink.h"
#include "chain.h"

typedef struct grounds {
    chain *links;
    const fact *found;
} grounds;

static void add_once(weft_pool *pool, number_list *list, uint32_t number) {
    if (!has_number(list, number))
        (void)WEFT_PUSH(pool, *list, number);
}

static weft_outcome try_facts(void *user, const uint32_t *facts, size_t count) {
    const grounds *job = user;
    chain *links = job->links;
    links->ask.pins.count = 0;
    links->pinned = WEFT_NONE;
    for (size_t k = 0; k < count; k++)
        (void)WEFT_PUSH(links->pool, links->ask.pins, links->facts.items[facts[k]].literal);
    return weft_chain_refute(links, job->found->literal, job->found->kind == BY_SEARCH);
}

// The latest are dropped first, so that a step rests on givens where it can.
static number_list facts_behind_clues(chain *links, const fact *found) {
    number_list facts = {0};
    for (uint32_t k = found->known; k-- > 0;)
        if (weft_chain_is_live(links, k, found->known))
            (void)WEFT_PUSH(links->pool, facts, k);
    weft_trials_use(&links->ask, found->clues.items, found->clues.count);
    weft_shrink_clash(facts.items, &facts.count, try_facts, &(grounds){links, found});
    return facts;
}

// The facts that a deduction rests on directly.
static number_list facts_behind(chain *links, const fact *found) {
    const unknown *subject = &links->unknowns.items[found->unknown];
    const number_list *members =
        found->kind == BY_PLACE ? &links->groups.items[found->group] : &(number_list){0};
    number_list facts = {0};
    if (found->kind == BY_CLUES || found->kind == BY_SEARCH)
        return facts_behind_clues(links, found);
    for (uint32_t k = 0; found->kind == BY_VALUE && k < subject->size; k++)
        if (subject->removals[k] < NEVER)
            add_once(links->pool, &facts, weft_chain_removal(links, subject, k, found->known));
    for (size_t k = 0; k < members->count; k++) {
        const unknown *other = &links->unknowns.items[members->items[k]];
        if (other != subject)
            add_once(links->pool, &facts,
                     other->placing < found->known
                         ? other->placing
                         : weft_chain_removal(links, other,
                                              (uint32_t)(found->literal.value - other->min),
                                              found->known));
    }
    return facts;
}

// A routine fact is not told, so a hint names its clue and its source in its place.
static number_list find_grounds(chain *links, const fact *found, hint *made) {
    const distinct_group *groups = links->book->groups.items;
    number_list direct = facts_behind(links, found), premises = {0};
    if (found->kind == BY_PLACE)
        add_once(links->pool, &made->clues, groups[found->group].clue);
    for (size_t k = found->clues.count; k-- > 0;)
        add_once(links->pool, &made->clues, found->clues.items[k]);
    for (size_t k = 0; k < direct.count; k++) {
        const fact *behind = &links->facts.items[direct.items[k]];
        if (behind->kind == BY_ROUTINE)
            add_once(links->pool, &made->clues, groups[behind->group].clue);
        add_once(links->pool, &premises,
                 behind->kind == BY_ROUTINE ? behind->source : direct.items[k]);
    }
    weft_release(links->pool, direct.items);
    return premises;
}

// Values that one variable lacks are run together: "red is not 1, 2 or 5".
static void put_literals(const rulebook *book, weft_sink *sink, const literal_list *list) {
    for (size_t k = 0; k < list->count; k++) {
        weft_literal each = list->items[k];
        bool continues = k > 0 && list->items[k - 1].var == each.var,
             is_last = k + 1 == list->count || list->items[k + 1].var != each.var;
        bool ends_list = list->items[list->count - 1].var == each.var;
        if (continues)
            weft_put_format(sink, "%s%s", is_last ? " or " : ", ",
                            weft_rulebook_spell(book, each.var, each.value));
        else
            weft_put_format(sink, "%s%s",
                            k == 0      ? ""
                            : ends_list ? " and "
                                        : ", ",
                            weft_rulebook_say(book, each));
    }
}

static void put_in_order(weft_pool *pool, literal_list *list, weft_literal added) {
    size_t place = list->count;
    for (size_t k = 0; k < list->count; k++)
        if (list->items[k].var == added.var && list->items[k].value == added.value)
            return;
    if (!WEFT_PUSH(pool, *list, added))
        return;
    for (; place > 0 &&
           (list->items[place - 1].var > added.var || (list->items[place - 1].var == added.var &&
                                                       list->items[place - 1].value > added.value));
         place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = added;
}

static const char *put_in_words(const rulebook *book, const hint *made, reason_kind kind) {
    weft_buffer text = {.pool = book->pool};
    weft_sink sink = weft_buffer_sink(&text);
    put_literals(book, &sink, &made->conclusions);
    weft_put_text(&sink, kind == BY_PLACE   ? ", the only place for that"
                         : kind == BY_VALUE ? ", the only value left"
                                            : "");
    weft_put_text(&sink, made->premises.count > 0 ? ", since " : "");
    put_literals(book, &sink, &made->premises);
    weft_put_char(&sink, '\0');
    return text.bytes.items;
}

// Values that the same clues rule out for the same variable make one hint.
static bool goes_on(const hint *last, const hint *made) {
    weft_literal before = *last->conclusions.items, now = *made->conclusions.items;
    for (size_t k = 0; k < made->premises.count; k++)
        if (made->premises.items[k].var == now.var)
            return false;
    return before.var == now.var && now.relation == WEFT_NE &&
           last->clues.count == made->clues.count &&
           (made->clues.count == 0 || memcmp(last->clues.items, made->clues.items,
                                             made->clues.count * sizeof(uint32_t)) == 0);
}

static void add_hint(chain *links, const fact *found, hint made, const number_list *premises,
                     explanation *told) {
    put_in_order(links->pool, &made.conclusions, found->literal);
    for (size_t k = 0; k < premises->count; k++)
        put_in_order(links->pool, &made.premises, links->facts.items[premises->items[k]].literal);
    if (!weft_trials_ok(&links->ask))
        return;
    if (told->hints.count == 0 || !goes_on(&told->hints.items[told->hints.count - 1], &made)) {
        if (!WEFT_PUSH(links->pool, told->hints, made))
            return;
    }
    hint *last = &told->hints.items[told->hints.count - 1];
    put_in_order(links->pool, &last->conclusions, found->literal);
    for (size_t k = 0; k < made.premises.count; k++)
        put_in_order(links->pool, &last->premises, made.premises.items[k]);
    last->text = put_in_words(links->book, last, found->kind);
}

typedef struct draft {
    hint made;
    number_list premises;
    bool is_needed;
} draft;

// A fact rests only on earlier ones. So one pass back finds all that are needed, and one pass forth
// tells them.
void weft_chain_tell(chain *links, uint32_t index, explanation *told) {
    draft *drafts = WEFT_NEW(links->pool, draft, index + 1);
    if (!drafts)
        return;
    drafts[index].is_needed = true;
    for (uint32_t k = index + 1; k-- > 0 && weft_trials_ok(&links->ask);) {
        const fact *each = &links->facts.items[k];
        drafts[k].is_needed &= !each->is_told;
        if (!drafts[k].is_needed)
            continue;
        drafts[k].made.difficulty = each->difficulty;
        drafts[k].premises = find_grounds(links, each, &drafts[k].made);
        for (size_t p = 0; p < drafts[k].premises.count; p++)
            drafts[drafts[k].premises.items[p]].is_needed = true;
    }
    for (uint32_t k = 0; k <= index && weft_trials_ok(&links->ask); k++) {
        if (drafts[k].is_needed)
            add_hint(links, &links->facts.items[k], drafts[k].made, &drafts[k].premises, told);
        links->facts.items[k].is_told |= drafts[k].is_needed;
    }
    weft_release(links->pool, drafts);
}
