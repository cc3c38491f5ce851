// Hints, grades and clashes of puzzles, as JSON.
#include "../puzzles/hints/hints.h"
#include "deadline.h"
#include "puzzle_file.h"

enum { MOST_NAMED = 20 };

static void tell_clash(weft_reply *reply, const puzzle_clash *clash) {
    size_t count = clash->members.count;
    weft_reply_begin(reply, "details", '[');
    weft_reply_text(reply, NULL, count == 1 ? "this cannot hold:" : "these cannot hold together:");
    for (size_t k = 0; k < WEFT_MIN(count, MOST_NAMED); k++)
        weft_reply_sentence(reply, NULL, "  %s", clash->members.items[k]);
    if (count > MOST_NAMED)
        weft_reply_sentence(reply, NULL, "  and %zu more", count - MOST_NAMED);
    if (count > 1)
        weft_reply_text(
            reply, NULL,
            clash->is_minimal
                ? "each is needed for the clash: the set is minimal"
                : "this set may not be minimal: the search for a smaller one was cut short");
    weft_reply_end(reply, ']');
}

static void add_clash(weft_reply *reply, const puzzle_clash *clash) {
    weft_reply_begin(reply, "clash", '{');
    weft_reply_begin(reply, "members", '[');
    for (size_t k = 0; k < clash->members.count; k++) {
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "constraint", clash->members.items[k]);
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
    weft_reply_flag(reply, "minimal", clash->is_minimal);
    weft_reply_end(reply, '}');
}

// A model that is too large to take apart is no less impossible, so only a lack of memory fails.
void weft_add_puzzle_clash(weft_reply *reply, const weft_puzzle_file *file, size_t index,
                           const weft_interrupt *interrupt) {
    weft_error error = {0};
    rulebook *book = weft_rulebook_open(file->puzzles, index, &error);
    puzzle_clash clash =
        book ? weft_find_puzzle_clash(book, interrupt) : (puzzle_clash){.is_minimal = false};
    if (book && weft_pool_ok(book->pool, &error) && clash.members.count > 0) {
        tell_clash(reply, &clash);
        add_clash(reply, &clash);
    }
    if (error.status == WEFT_ERROR_MEMORY)
        weft_pool_fail(reply->pool, error.status, "%s", error.message);
    weft_rulebook_close(book);
}

static void add_facts(weft_reply *reply, const char *key, const rulebook *book,
                      const literal_list *facts) {
    weft_reply_begin(reply, key, '[');
    WEFT_EACH (each, *facts) {
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "name", book->name(book, each->var));
        weft_reply_text(reply, each->relation == WEFT_EQ ? "is" : "is_not",
                        weft_rulebook_spell(book, each->var, each->value));
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
}

static void add_hint(weft_reply *reply, const rulebook *book, const hint *step) {
    weft_reply_begin(reply, NULL, '{');
    weft_reply_text(reply, "text", step->text);
    weft_reply_begin(reply, "clues", '[');
    for (size_t k = 0; k < step->clues.count; k++)
        weft_reply_text(reply, NULL, book->clues.items[step->clues.items[k]]);
    weft_reply_end(reply, ']');
    add_facts(reply, "premises", book, &step->premises);
    add_facts(reply, "conclusions", book, &step->conclusions);
    weft_reply_share(reply, "difficulty", step->difficulty / 10.0);
    weft_reply_end(reply, '}');
}

static void add_explanation(weft_reply *reply, const rulebook *book, const explanation *told) {
    static const struct {
        const char *outcome, *message;
    } ends[] = {
        [CHAIN_SOLVED] = {"solved", NULL},
        [CHAIN_IMPOSSIBLE] = {"impossible", "there is no solution"},
        [CHAIN_AMBIGUOUS] = {"ambiguous", "there is more than one solution"},
        [CHAIN_STUCK] = {"gave_up", "gave up: the next step takes too long to find"},
        [CHAIN_CUT] = {"running", NULL},
    };
    weft_reply_text(reply, "outcome", ends[told->end].outcome);
    weft_reply_text(reply, "message", ends[told->end].message);
    if (told->end == CHAIN_SOLVED) {
        weft_reply_share(reply, "grade", told->grade / 10.0);
        weft_reply_text(reply, "level", weft_word_for_grade(told->grade));
    }
    weft_reply_begin(reply, "hints", '[');
    for (size_t k = 0; k < told->hints.count; k++)
        add_hint(reply, book, &told->hints.items[k]);
    weft_reply_end(reply, ']');
}

static void explain(weft_reply *reply, const weft_puzzle_file *file, size_t index, hint_wish wish,
                    weft_deadline *deadline) {
    weft_error error;
    weft_interrupt interrupt = weft_deadline_interrupt(deadline);
    rulebook *book = weft_rulebook_open(file->puzzles, index, &error);
    explanation told =
        book ? weft_explain_puzzle(book, wish, &interrupt) : (explanation){.grade = 0};
    // Within bounds that the model did not set, the end of a search proves nothing.
    if (weft_puzzles_get(file->puzzles, index)->solutions_cut)
        told = (explanation){.end = CHAIN_STUCK};
    if (deadline->has_passed)
        add_explanation(reply, book, &(explanation){.end = CHAIN_STUCK});
    else if (book && weft_pool_ok(book->pool, &error))
        add_explanation(reply, book, &told);
    // Naming the facts takes memory too, so the pool is asked again.
    if (!deadline->has_passed && !(book && weft_pool_ok(book->pool, &error)))
        weft_pool_fail(reply->pool, error.status, "%s", error.message);
    weft_rulebook_close(book);
    if (told.end == CHAIN_IMPOSSIBLE && !deadline->has_passed)
        weft_add_puzzle_clash(reply, file, index, &interrupt);
}

char *weft_puzzle_file_explain(const weft_puzzle_file *file, size_t index, const char *options,
                               weft_error *error) {
    weft_json json;
    weft_reply reply;
    if (!weft_puzzle_file_get(file, index, error))
        return NULL;
    weft_options_open(&json, &file->handle, options, WEFT_NAMES("hints", "time_limit"));
    uint32_t wish = weft_json_choice(&json, weft_json_get(json.root, "hints"), "choice of hints",
                                     WEFT_NAMES("none", "next", "all"));
    weft_deadline deadline = weft_deadline_in(&file->handle, weft_option_search(&json).time_limit);
    if (!weft_options_close(&json, error) || !weft_reply_open(&reply, &file->handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    explain(&reply, file, index, wish == WEFT_NONE ? WANT_ALL : (hint_wish)wish, &deadline);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}
