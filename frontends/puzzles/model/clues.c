// Cuts constraints into the clues of a rulebook, and puts each in words.
//
// Each item of a required comprehension is a clue of its own, unless the description has no braces
// to tell the items apart. A constraint with an empty description is no clue: it goes without
// saying.
#include <inttypes.h>

#include "compiler.h"

enum { LONGEST_QUOTE = 160 };

bool weft_put_known(const compiler *job, weft_sink *sink, value given) {
    bool holds = given.kind == VALUE_TRUTH && weft_logic_holds(&job->encoder, given.truth);
    bool is_known = given.kind == VALUE_TRUTH
                        ? holds || weft_logic_holds(&job->encoder, weft_negated(given.truth))
                        : is_constant(given);
    if (!is_known || !sink)
        return is_known;
    if (given.kind == VALUE_SUM)
        weft_put_format(sink, "%" PRId64, given.constant);
    else if (given.kind == VALUE_TRUTH)
        weft_put_text(sink, holds ? "true" : "false");
    else
        weft_put_text(sink,
                      given.kind == VALUE_TEXT ? given.text : job->words.items[given.constant]);
    return true;
}

// Parses what is in the braces that start at `*at`, and moves past them. It becomes the job's text.
static const node *parse_braces(compiler *job, const char **at) {
    size_t length = strcspn(*at + 1, "}");
    char *text = WEFT_NEW(job->in.pool, char, length + 1);
    if (!text)
        return NULL;
    job->in.text = memcpy(text, *at + 1, length);
    job->in.within = "the description's braces";
    *at += length + 1;
    if (**at != '}')
        weft_source_fail(&job->in, text + length, "they are never closed");
    *at += **at == '}';
    return weft_parse_expression(&job->in);
}

// An unknown value is written as it was asked for.
static void put_description(compiler *job, weft_sink *sink, const char *at) {
    source asker = job->in;
    while (*at && !has_failed(job)) {
        size_t plain = strcspn(at, "{");
        if (sink)
            weft_put(sink, at, plain);
        at += plain;
        const node *tree = *at ? parse_braces(job, &at) : NULL;
        if (tree && sink && !weft_put_known(job, sink, weft_evaluate(job, tree, false)))
            weft_put_text(sink, job->in.text);
    }
    job->in.text = asker.text;
    job->in.within = asker.within;
}

void weft_check_description(compiler *job, const char *description) {
    put_description(job, NULL, description);
}

// On one line, and cut short.
static void put_quote(weft_sink *sink, const char *text) {
    const char *at = text;
    for (size_t length = 0; at - text < LONGEST_QUOTE && (length = weft_utf8_length(at));
         at += length)
        weft_put(sink, weft_utf8_is_control(at) ? " " : at, weft_utf8_is_control(at) ? 1 : length);
    weft_put_text(sink, *at ? "..." : "");
}

static const char *describe(compiler *job, bool is_item) {
    weft_buffer text = {.pool = job->encoder.book->pool};
    weft_sink sink = weft_buffer_sink(&text);
    if (job->description && (is_item || !job->has_items))
        put_description(job, &sink, job->description);
    else
        put_quote(&sink, job->whole);
    if (!job->description && is_item)
        weft_put_loop_values(job, &sink);
    weft_put_char(&sink, '\0');
    return text.bytes.items;
}

static bool has_constraints(const rulebook *book, uint32_t clue, size_t first) {
    for (size_t k = first; k < book->owners.count; k++)
        if (book->owners.items[k] == clue)
            return true;
    return false;
}

// One that the data has settled has no constraints, and so no text.
value weft_require_clue(compiler *job, const node *tree, bool is_item) {
    rulebook *book = job->encoder.book;
    if (!book || job->is_in_clue || (job->description && !*job->description) ||
        (is_item && job->description && !strchr(job->description, '{')) ||
        !WEFT_PUSH(book->pool, book->clues, NULL))
        return weft_evaluate(job, tree, true);
    uint32_t clue = (uint32_t)book->clues.count - 1, outer = weft_rulebook_own(book, clue);
    size_t first = book->owners.count;
    job->is_in_clue = job->has_items = is_item;
    value result = weft_evaluate(job, tree, true);
    job->is_in_clue = false;
    weft_rulebook_own(book, outer);
    if (has_constraints(book, clue, first))
        book->clues.items[clue] = describe(job, is_item);
    return result;
}
