// Calls of the host's own functions. Each is a predicate, which spells its values as JSON.
#include <inttypes.h>

#include <cJSON.h>

#include "compiler.h"

enum { MOST_BYTES = 1 << 14, LONGEST_NUMBER = 20 };

// These stand in a call's text for its variables. JSON has no control characters of its own.
enum { NUMBER_GAP = 1, TRUTH_GAP, WORD_GAP };

// Its scope is whether the call is reached, its result, and a variable for each gap.
typedef struct hosted_call {
    weft_host_functions host;
    size_t function;
    const char *text;
    const char *const *words; // as JSON
} hosted_call;

static const char *fill_gap(const hosted_call *call, char gap, int64_t number, char *digits) {
    if (gap == NUMBER_GAP)
        snprintf(digits, LONGEST_NUMBER + 1, "%" PRId64, number);
    return gap == NUMBER_GAP ? digits
           : gap == WORD_GAP ? call->words[number]
           : number          ? "true"
                             : "false";
}

static bool holds(const int64_t *values, size_t count, void *user) {
    (void)count;
    const hosted_call *call = user;
    bool is_reached = values[0], result = values[1];
    if (!is_reached)
        return !result;
    char arguments[MOST_BYTES + 1], digits[LONGEST_NUMBER + 1], *end = arguments;
    const int64_t *next = values + 2;
    for (const char *at = call->text; *at; at++) {
        bool is_gap = *at >= NUMBER_GAP && *at <= WORD_GAP;
        const char *piece = is_gap ? fill_gap(call, *at, *next++, digits) : at;
        size_t length = is_gap ? strlen(piece) : 1;
        end = (char *)memcpy(end, piece, length) + length;
    }
    *end = '\0';
    return call->host.call(call->host.user, call->function, arguments) == result;
}

typedef struct speller {
    compiler *job;
    const char *at;
    weft_sink sink;
    WEFT_ARRAY(weft_var) scope;
    size_t gap_bytes; // that the gaps can take at most
} speller;

static const char *quoted(weft_pool *pool, const char *text) {
    char *json =
        cJSON_PrintUnformatted(&(cJSON){.type = cJSON_String, .valuestring = (char *)text});
    const char *copy = json ? weft_copy_text(pool, json) : NULL;
    if (!json)
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
    cJSON_free(json);
    return copy ? copy : "";
}

// All calls share one list.
static const char *const *quoted_words(compiler *job) {
    if (!job->quoted_words) {
        job->quoted_words = WEFT_NEW(job->encoder.pool, const char *, job->words.count);
        for (size_t k = 0; job->quoted_words && k < job->words.count; k++)
            job->quoted_words[k] = quoted(job->encoder.pool, job->words.items[k]);
    }
    return job->quoted_words;
}

static size_t longest_filling(compiler *job, char gap, weft_var var) {
    weft_range range = weft_logic_range(&job->encoder, var);
    if (gap == TRUTH_GAP)
        return strlen("false");
    if (gap == NUMBER_GAP)
        return (size_t)WEFT_MAX(snprintf(NULL, 0, "%" PRId64, range.min),
                                snprintf(NULL, 0, "%" PRId64, range.max));
    size_t longest = 0;
    for (size_t k = 0; quoted_words(job) && k < job->words.count; k++)
        longest = WEFT_MAX(longest, strlen(job->quoted_words[k]));
    return longest;
}

static void spell_gap(speller *out, value given) {
    char gap = (char)(given.kind == VALUE_WORD    ? WORD_GAP
                      : given.kind == VALUE_TRUTH ? TRUTH_GAP
                                                  : NUMBER_GAP);
    weft_var var = weft_as_var(out->job, out->at, given);
    weft_put_char(&out->sink, gap);
    (void)WEFT_PUSH(out->job->in.pool, out->scope, var);
    out->gap_bytes += longest_filling(out->job, gap, var) - 1;
}

static void spell(speller *out, value given) {
    if (given.kind == VALUE_TEXT) {
        weft_put_text(&out->sink, quoted(out->job->in.pool, given.text));
    } else if (given.kind == VALUE_LIST) {
        weft_put_char(&out->sink, '[');
        for (uint32_t k = 0; k < given.count && weft_take_steps(out->job, out->at, 1); k++) {
            weft_put_text(&out->sink, k > 0 ? "," : "");
            spell(out, given.items[k]);
        }
        weft_put_char(&out->sink, ']');
    } else {
        spell_gap(out, given);
    }
}

uint32_t weft_find_hosted(const compiler *job, const char *name) {
    for (uint32_t k = 0; job->hosted.names && job->hosted.names[k]; k++)
        if (strcmp(job->hosted.names[k], name) == 0)
            return k;
    return WEFT_NONE;
}

value weft_call_hosted(compiler *job, const node *call, value arguments, bool required) {
    logic *encoder = &job->encoder;
    weft_literal result = required ? encoder->yes : weft_logic_new_truth(encoder);
    weft_buffer text = {.pool = encoder->pool};
    speller out = {job, call->at, weft_buffer_sink(&text), {0}, 0};
    (void)WEFT_PUSH(job->in.pool, out.scope, weft_guarded(job, weft_logic_constant(encoder, 1), 0));
    (void)WEFT_PUSH(job->in.pool, out.scope, weft_as_var(job, call->at, truth_value(result)));
    spell(&out, arguments);
    if (text.bytes.count + out.gap_bytes > MOST_BYTES)
        weft_source_fail(&job->in, call->at,
                         "the arguments of %s() could take more than the limit of %d bytes as text",
                         call->text, MOST_BYTES);
    weft_put_char(&out.sink, '\0');
    hosted_call made = {job->hosted, weft_find_hosted(job, call->text), text.bytes.items,
                        quoted_words(job)};
    void *kept = weft_copy(encoder->pool, &made, 1, sizeof made);
    if (weft_take_steps(job, call->at, 1))
        weft_post_predicate(encoder->model, out.scope.items, out.scope.count, holds, kept);
    return truth_value(result);
}
