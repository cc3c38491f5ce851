// Parses the expressions of a model: a subset of Python's, with `->` for implication.
#include <stdarg.h>

#include <weft/tileset.h>

#include "../puzzles.h"
#include "syntax.h"

enum { DEEPEST = 64 };

typedef struct parser {
    const source *in;
    const char *at;
    uint32_t depth;
    node *spare; // stands in for a node after an error
} parser;

bool weft_source_fail(const source *in, const char *at, const char *format, ...) {
    if (in->raised)
        return false;
    weft_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    size_t column = 1;
    for (const char *letter = in->text; letter < at; letter++)
        column += ((uint8_t)*letter & 0xc0) != 0x80;
    return weft_pool_fail(in->pool, WEFT_ERROR_INPUT, "%s%s%scolumn %zu: %s",
                          in->within ? "in " : "", in->within ? in->within : "",
                          in->within ? ": " : "", column, error.message);
}

// Words and signs

static bool is_name_letter(char letter) {
    return is_digit(letter) || letter == '_' || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') ||
           (uint8_t)letter > INT8_MAX;
}

static void advance(parser *reading, size_t length) {
    reading->at += length;
    reading->at += strspn(reading->at, " \t\r\n");
}

// After an error nothing matches, so the parser unwinds.
static bool sees(const parser *reading, const char *token) {
    size_t length = strlen(token);
    if (weft_pool_error(reading->in->pool) || strncmp(reading->at, token, length) != 0)
        return false;
    char after = reading->at[length];
    if (is_name_letter(*token))
        return !is_name_letter(after);
    return length > 1 || !((*token == '-' && after == '>') || (*token == '*' && after == '*'));
}

static bool takes(parser *reading, const char *token) {
    bool seen = sees(reading, token);
    if (seen)
        advance(reading, strlen(token));
    return seen;
}

static void fail_expecting(const parser *reading, const char *wanted) {
    static const char *const hints[][2] = {
        {"=", "write == to compare"}, {"/", "write // to divide"},
        {"&", "write and"},           {"|", "write or"},
        {"!", "write not"},           {"^", "write ** for a power"}};
    for (size_t k = 0; k < WEFT_LENGTH(hints); k++)
        if (sees(reading, hints[k][0]))
            weft_source_fail(reading->in, reading->at, "unexpected \"%s\"; %s", hints[k][0],
                             hints[k][1]);
    weft_source_fail(reading->in, reading->at, "expected %s%s", wanted,
                     *reading->at ? "" : ", but the expression ends");
}

static void expect(parser *reading, const char *token) {
    char quoted[16];
    snprintf(quoted, sizeof quoted, "\"%s\"", token);
    if (!takes(reading, token))
        fail_expecting(reading, quoted);
}

// Trees

static node *new_node(parser *reading, node_kind kind, node *first) {
    node made = {kind, first ? first->at : reading->at, .first = first};
    node *kept = weft_copy(reading->in->pool, &made, 1, sizeof made);
    return kept ? kept : reading->spare;
}

static node *parse_expression(parser *reading);
static node *parse_level(parser *reading, size_t level);

enum { IMPLICATION, CHOICE, DISJUNCTION, CONJUNCTION, NEGATION, COMPARISON, SUM, PRODUCT, UNARY };

static node *parse_nested(parser *reading, size_t level) {
    if (++reading->depth > DEEPEST)
        weft_source_fail(reading->in, reading->at, "it is nested more than %d deep", DEEPEST);
    node *parsed =
        weft_pool_error(reading->in->pool) ? reading->spare : parse_level(reading, level);
    reading->depth--;
    return parsed;
}

static node *parse_expression(parser *reading) {
    return parse_nested(reading, IMPLICATION);
}

static node *take_text(parser *reading, node_kind kind, size_t length, size_t quotes) {
    node *made = new_node(reading, kind, NULL);
    char *text = WEFT_NEW(reading->in->pool, char, length + 1);
    made->text = text ? memcpy(text, reading->at + quotes, length) : "";
    advance(reading, length + 2 * quotes);
    return made;
}

static node *parse_quoted(parser *reading, node_kind kind) {
    const char *end = strchr(reading->at + 1, *reading->at);
    if (!end)
        weft_source_fail(reading->in, reading->at, "this quote is never closed");
    return end ? take_text(reading, kind, (size_t)(end - reading->at - 1), 1) : reading->spare;
}

static node *parse_name(parser *reading) {
    if (*reading->at == '`')
        return parse_quoted(reading, NODE_NAME);
    size_t length = 0;
    while (is_name_letter(reading->at[length]))
        length++;
    for (weft_names word = WEFT_NAMES("and", "or", "not", "in", "if", "else", "for"); *word; word++)
        length = sees(reading, *word) ? 0 : length;
    if (length == 0 || is_digit(*reading->at))
        fail_expecting(reading, "a name or a value");
    return take_text(reading, NODE_NAME, length, 0);
}

static node *parse_number(parser *reading) {
    node *made = new_node(reading, NODE_NUMBER, NULL);
    for (; is_digit(*reading->at); reading->at++)
        if (made->number > WEFT_MAX_VALUE / 10 ||
            (made->number = made->number * 10 + *reading->at - '0') > WEFT_MAX_VALUE) {
            weft_source_fail(reading->in, made->at, "a number must be below 2^62");
            return made;
        }
    if (*reading->at == '.')
        weft_source_fail(reading->in, made->at, "numbers must be whole");
    advance(reading, 0);
    return made;
}

static node *parse_targets(parser *reading) {
    node *first = NULL;
    size_t count = 0;
    for (node **last = &first; count == 0 || takes(reading, ","); last = &(*last)->next, count++) {
        bool bracketed = ++reading->depth < DEEPEST && takes(reading, "(");
        *last = bracketed ? parse_targets(reading) : parse_name(reading);
        reading->depth--;
        if (bracketed)
            expect(reading, ")");
    }
    return count > 1 ? new_node(reading, NODE_LIST, first) : first;
}

static node *parse_comprehension(parser *reading, node *item) {
    node *last = item;
    for (size_t clauses = 0; sees(reading, "for") || sees(reading, "if"); last = last->next) {
        if (++clauses > DEEPEST / 4)
            weft_source_fail(reading->in, reading->at,
                             "a comprehension can have at most %d clauses", DEEPEST / 4);
        if (takes(reading, "if")) {
            last->next = new_node(reading, NODE_IF, parse_nested(reading, DISJUNCTION));
            continue;
        }
        expect(reading, "for");
        node *targets = parse_targets(reading);
        expect(reading, "in");
        targets->next = parse_nested(reading, DISJUNCTION);
        last->next = new_node(reading, NODE_FOR, targets);
    }
    return new_node(reading, NODE_GENERATOR, item);
}

// The items up to a closing bracket. Its `number` says whether there was a comma.
static node *parse_items(parser *reading, const char *closing) {
    node *list = new_node(reading, NODE_LIST, NULL);
    for (node **last = &list->first; !sees(reading, closing); last = &(*last)->next) {
        *last = parse_expression(reading);
        if (sees(reading, "for"))
            *last = parse_comprehension(reading, *last);
        if (!takes(reading, ","))
            break;
        list->number = true;
    }
    expect(reading, closing);
    return list;
}

static node *parse_bracketed(parser *reading, const char *closing) {
    bool is_bare = *closing == ')';
    const char *start = reading->at;
    node *list = parse_items(reading, closing);
    bool single = list->first && !list->number;
    if (single && is_bare) {
        list->first->number |= list->first->kind == NODE_GENERATOR;
        return list->first;
    }
    // In [(x for x in y)] the generator has brackets of its own, which its `number` records.
    if (single && list->first->kind == NODE_GENERATOR && !list->first->number) {
        list->first->kind = NODE_COMPREHENSION;
        return list->first;
    }
    list->at = start;
    return list;
}

static node *parse_atom(parser *reading) {
    node *truth = sees(reading, "True") || sees(reading, "False")
                      ? new_node(reading, NODE_TRUTH, NULL)
                      : NULL;
    if (truth && ((truth->number = takes(reading, "True")) || takes(reading, "False")))
        return truth;
    if (takes(reading, "("))
        return parse_bracketed(reading, ")");
    if (takes(reading, "["))
        return parse_bracketed(reading, "]");
    if (is_digit(*reading->at))
        return parse_number(reading);
    if (is_among(*reading->at, "'\""))
        return parse_quoted(reading, NODE_TEXT);
    node *name = parse_name(reading);
    if (takes(reading, "(")) {
        name->kind = NODE_CALL;
        name->first = parse_items(reading, ")")->first;
    }
    return name;
}

static node *parse_bound(parser *reading) {
    return is_among(*reading->at, ":,]") ? new_node(reading, NODE_ABSENT, NULL)
                                         : parse_expression(reading);
}

static node *parse_index(parser *reading) {
    node *start = sees(reading, ":") ? parse_bound(reading) : parse_expression(reading);
    if (!takes(reading, ":"))
        return start;
    node *end = start->next = parse_bound(reading);
    end->next = takes(reading, ":") ? parse_bound(reading) : new_node(reading, NODE_ABSENT, NULL);
    return new_node(reading, NODE_SLICE, start);
}

static node *parse_indexed(parser *reading) {
    node *base = parse_atom(reading);
    uint32_t depth = reading->depth;
    for (; takes(reading, "["); reading->depth++) {
        node *last = base;
        for (size_t count = 0; count == 0 || (count < DEEPEST && takes(reading, ",")); count++)
            last = last->next = parse_index(reading);
        expect(reading, "]");
        base = new_node(reading, NODE_INDEX, base);
    }
    reading->depth = depth;
    return base;
}

static node *join(parser *reading, node *last, const char *sign, size_t level) {
    const char *at = reading->at;
    expect(reading, sign);
    if (strcmp(sign, "not") == 0)
        expect(reading, "in");
    node *next = level == UNARY ? parse_nested(reading, level) : parse_level(reading, level);
    next->sign = sign;
    next->sign_at = at;
    return last->next = next;
}

static node *parse_unary(parser *reading) {
    if (takes(reading, "-"))
        return new_node(reading, NODE_NEGATE, parse_nested(reading, UNARY));
    if (takes(reading, "+"))
        return parse_nested(reading, UNARY);
    node *base = parse_indexed(reading);
    if (!sees(reading, "**"))
        return base;
    join(reading, base, "**", UNARY);
    return new_node(reading, NODE_ARITHMETIC, base);
}

static node *parse_choice(parser *reading) {
    node *value = parse_level(reading, DISJUNCTION);
    if (!takes(reading, "if"))
        return value;
    node *condition = value->next = parse_level(reading, DISJUNCTION);
    expect(reading, "else");
    condition->next = parse_nested(reading, CHOICE);
    return new_node(reading, NODE_CHOICE, value);
}

static node *parse_level(parser *reading, size_t level) {
    static const struct {
        node_kind kind;
        const char *signs[9];
    } levels[] = {
        [IMPLICATION] = {NODE_IMPLIES, {"->"}},
        [DISJUNCTION] = {NODE_OR, {"or"}},
        [CONJUNCTION] = {NODE_AND, {"and"}},
        [COMPARISON] = {NODE_COMPARISON, {"==", "!=", "<=", ">=", "<", ">", "in", "not"}},
        [SUM] = {NODE_ARITHMETIC, {"+", "-"}},
        [PRODUCT] = {NODE_ARITHMETIC, {"*", "//", "%"}},
    };
    if (level == CHOICE || level == UNARY)
        return level == CHOICE ? parse_choice(reading) : parse_unary(reading);
    if (level == NEGATION)
        return takes(reading, "not") ? new_node(reading, NODE_NOT, parse_nested(reading, level))
                                     : parse_level(reading, level + 1);
    node *first = parse_level(reading, level + 1), *last = first;
    for (const char *const *sign = levels[level].signs; *sign;)
        if (sees(reading, *sign)) {
            last = join(reading, last, *sign, level + 1);
            sign = levels[level].signs;
        } else {
            sign++;
        }
    return last == first ? first : new_node(reading, levels[level].kind, first);
}

const node *weft_parse_expression(const source *in) {
    parser reading = {in, in->text, .spare = WEFT_NEW(in->pool, node, 1)};
    if (!reading.spare)
        return NULL;
    advance(&reading, 0);
    const node *tree = parse_expression(&reading);
    if (*reading.at)
        fail_expecting(&reading, "an operator");
    return weft_pool_error(in->pool) ? NULL : tree;
}
