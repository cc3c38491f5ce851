// Keeps track of which constraints make up which clue.
#include <inttypes.h>
#include <stdarg.h>

#include "../model/design/spelling.h"
#include "puzzles.h"

rulebook *weft_rulebook_open(const weft_puzzles *puzzles, size_t index, weft_error *error) {
    const weft_puzzle *puzzle = &puzzles->list.items[index];
    weft_puzzles *own = weft_puzzles_twin(puzzles, error);
    rulebook *book = own ? WEFT_NEW(own->pool, rulebook, 1) : NULL;
    if (book) {
        *book = (rulebook){own->pool, own, .owner = WEFT_NONE};
        own->book = book;
        if (weft_kind_of(puzzle->format)->explain)
            weft_kind_of(puzzle->format)->explain(own, puzzle);
        else
            weft_puzzles_read_again(own);
        weft_rulebook_own(book, WEFT_NONE);
    }
    if (!own || !weft_puzzles_ok(own, error) || !book) {
        weft_puzzles_free(own);
        return NULL;
    }
    puzzle = own->list.count > 0 ? own->list.items : puzzle;
    book->givens = puzzle->clues;
    book->given_count = puzzle->clue_count;
    book->details = puzzle->details;
    return book;
}

void weft_rulebook_close(rulebook *book) {
    if (book)
        weft_puzzles_free(book->puzzles);
}

uint32_t weft_rulebook_own(rulebook *book, uint32_t clue) {
    if (!book)
        return WEFT_NONE;
    uint32_t before = book->owner;
    while (book->model && book->owners.count < weft_model_constraint_count(book->model) &&
           WEFT_PUSH(book->pool, book->owners, before))
        ;
    book->owner = clue;
    return before;
}

void weft_rulebook_begin(rulebook *book, const char *format, ...) {
    if (!book)
        return;
    weft_error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    const char *copy = weft_copy_text(book->pool, text.message);
    if (WEFT_PUSH(book->pool, book->clues, copy))
        weft_rulebook_own(book, (uint32_t)book->clues.count - 1);
}

void weft_rulebook_distinct(rulebook *book, const weft_var *vars, size_t count,
                            weft_strength strength) {
    size_t before = weft_model_constraint_count(book->model);
    weft_post_all_different((weft_model *)book->model, vars, count, strength);
    distinct_group group = {weft_copy(book->pool, vars, count, sizeof *vars), count, book->owner,
                            weft_model_constraint_count(book->model) - before};
    (void)WEFT_PUSH(book->pool, book->groups, group);
}

const char *weft_rulebook_spell(const rulebook *book, weft_var var, int64_t value) {
    const char *word = book->spell ? book->spell(book, var, value) : NULL;
    word = word ? word : weft_print_text(book->pool, "%" PRId64, value);
    return word ? word : "";
}

const char *weft_rulebook_say(const rulebook *book, weft_literal literal) {
    const char *name = book->name(book, literal.var);
    const char *said = weft_print_text(book->pool, "%s is %s%s", name ? name : "",
                                       literal.relation == WEFT_NE ? "not " : "",
                                       weft_rulebook_spell(book, literal.var, literal.value));
    return said ? said : "";
}
