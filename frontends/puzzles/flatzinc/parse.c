// Parses FlatZinc.
#include <stdarg.h>

#include "flatzinc.h"

#define uthash_malloc(size) weft_alloc(in->model->pool, 1, size)
#define uthash_free(block, size) weft_release(in->model->pool, block)
#include <uthash.h>

enum { DEEPEST = 64 };

typedef struct symbol {
    term value;
    UT_hash_handle hh;
} symbol;

typedef struct parser {
    flatzinc *model;
    const char *at;
    uint32_t line, depth;
    bool failed, in_annotation;
    symbol *symbols;
    WEFT_ARRAY(term) stack;
} parser;

typedef struct word {
    const char *text;
    size_t length;
} word;

// Words and signs. After an error nothing matches, so the parser unwinds.

WEFT_PRINTF(2, 3) static void fail(parser *in, const char *format, ...) {
    weft_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    weft_pool_fail(in->model->pool, WEFT_ERROR_INPUT, "line %u: %s", in->line, error.message);
    in->failed = true;
}

static void advance(parser *in, size_t length) {
    for (in->at += length; *in->at == '%' || (*in->at && (uint8_t)*in->at <= ' ');) {
        in->line += *in->at == '\n';
        in->at += *in->at == '%' ? strcspn(in->at, "\n") : 1;
    }
}

static bool is_name_letter(char letter) {
    return is_digit(letter) || letter == '_' || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

static bool takes(parser *in, const char *token) {
    size_t length = strlen(token);
    if (in->failed || *in->at != *token || strncmp(in->at, token, length) != 0 ||
        (is_name_letter(*token) && is_name_letter(in->at[length])))
        return false;
    advance(in, length);
    return true;
}

static void expect(parser *in, const char *token) {
    if (!takes(in, token))
        fail(in, "expected \"%s\"", token);
}

static word take_word(parser *in) {
    word taken = {in->at, 0};
    while (is_name_letter(in->at[taken.length]))
        taken.length++;
    if (taken.length == 0)
        fail(in, "expected a name or a value");
    advance(in, taken.length);
    return taken;
}

static const char *copy_word(weft_pool *pool, word given) {
    char *copy = WEFT_NEW(pool, char, given.length + 1);
    return copy ? memcpy(copy, given.text, given.length) : "";
}

static void skip_fraction(parser *in) {
    if (!in->in_annotation)
        fail(in, "floats are not supported");
    in->at += strspn(in->at, "0123456789.eE+-");
}

static int64_t take_number(parser *in) {
    bool negative = *in->at == '-';
    in->at += negative;
    int64_t number = 0, base = strncmp(in->at, "0x", 2) == 0   ? 16
                               : strncmp(in->at, "0o", 2) == 0 ? 8
                                                               : 10;
    in->at += base == 10 ? 0 : 2;
    if (!is_name_letter(*in->at))
        fail(in, "expected a number");
    for (; !in->failed; in->at++) {
        int64_t digit = is_digit(*in->at)                   ? *in->at - '0'
                        : is_among(*in->at, "abcdefABCDEF") ? (*in->at | ' ') - 'a' + 10
                                                            : base;
        if (digit >= base)
            break;
        if (number > (WEFT_MAX_VALUE - digit) / base)
            fail(in, "a number must be below 2^62");
        else
            number = number * base + digit;
    }
    if ((*in->at == '.' && in->at[1] != '.') || is_among(*in->at, "eE"))
        skip_fraction(in);
    advance(in, 0);
    return negative ? -number : number;
}

// Terms

static term parse_term(parser *in);

static term parse_items(parser *in, const char *closing) {
    size_t first = in->stack.count;
    if (++in->depth > DEEPEST)
        fail(in, "it is nested more than %d deep", DEEPEST);
    while (!in->failed && *in->at != *closing) {
        term item = parse_term(in);
        in->failed |= !WEFT_PUSH(in->model->pool, in->stack, item);
        if (!takes(in, ","))
            break;
    }
    expect(in, closing);
    in->depth--;
    size_t count = in->stack.count - first;
    const term *items =
        count ? weft_copy(in->model->pool, in->stack.items + first, count, sizeof *items) : NULL;
    in->stack.count = first;
    return (term){TERM_ARRAY, items ? (uint32_t)count : 0, .items = items};
}

static term parse_set(parser *in) {
    term items = parse_items(in, "}");
    weft_range *ranges = WEFT_NEW(in->model->pool, weft_range, items.count);
    for (uint32_t k = 0; ranges && k < items.count; k++) {
        if (items.items[k].kind != TERM_NUMBER)
            fail(in, "a set holds numbers");
        ranges[k] = (weft_range){items.items[k].number, items.items[k].number};
    }
    return (term){TERM_SET,
                  ranges && !in->failed ? (uint32_t)weft_merge_ranges(ranges, items.count) : 0,
                  .ranges = ranges};
}

static term parse_number_or_range(parser *in) {
    weft_range range = {.min = take_number(in)};
    if (!takes(in, ".."))
        return (term){TERM_NUMBER, .number = range.min};
    range.max = take_number(in);
    const weft_range *kept = weft_copy(in->model->pool, &range, 1, sizeof range);
    return (term){TERM_SET, kept && range.min <= range.max, .ranges = kept};
}

static term parse_string(parser *in) {
    for (in->at++; *in->at && *in->at != '"'; in->at++)
        in->at += *in->at == '\\' && in->at[1];
    expect(in, "\"");
    return (term){TERM_ANNOTATION, .name = ""};
}

static term parse_named(parser *in) {
    word name = take_word(in);
    const symbol *found = NULL;
    if (*in->at != '(')
        HASH_FIND(hh, in->symbols, name.text, name.length, found);
    if (found && found->value.kind == TERM_ARRAY && takes(in, "[")) {
        int64_t index = take_number(in);
        expect(in, "]");
        if (index >= 1 && index <= found->value.count)
            return found->value.items[index - 1];
        fail(in, "the index is outside the array");
    }
    if (found)
        return found->value;
    if (!in->in_annotation)
        fail(in, "unknown name \"%.*s\"", (int)WEFT_MIN(name.length, 100), name.text);
    term annotation = takes(in, "(") ? parse_items(in, ")") : (term){0};
    annotation.kind = TERM_ANNOTATION;
    annotation.name = copy_word(in->model->pool, name);
    return annotation;
}

static term parse_term(parser *in) {
    if (is_digit(*in->at) || *in->at == '-')
        return parse_number_or_range(in);
    if (takes(in, "["))
        return parse_items(in, "]");
    if (takes(in, "{"))
        return parse_set(in);
    if (takes(in, "true"))
        return (term){TERM_NUMBER, .number = 1};
    if (takes(in, "false"))
        return (term){TERM_NUMBER, .number = 0};
    return *in->at == '"' ? parse_string(in) : parse_named(in);
}

// Nearly every line has some that mean nothing here, which are passed over without a trace.
static term parse_annotations(parser *in) {
    WEFT_ARRAY(term) kept = {0};
    in->in_annotation = true;
    while (takes(in, "::")) {
        if (takes(in, "var_is_introduced") || takes(in, "is_defined_var"))
            continue;
        if (takes(in, "defines_var")) {
            expect(in, "(");
            parse_term(in);
            expect(in, ")");
            continue;
        }
        term annotation = parse_term(in);
        (void)WEFT_PUSH(in->model->pool, kept, annotation);
    }
    in->in_annotation = false;
    return (term){TERM_ARRAY, (uint32_t)kept.count, .items = kept.items};
}

static const term *find_annotation(term annotations, const char *name) {
    for (uint32_t k = 0; k < annotations.count; k++)
        if (annotations.items[k].kind == TERM_ANNOTATION &&
            strcmp(annotations.items[k].name, name) == 0)
            return &annotations.items[k];
    return NULL;
}

static bool has_type(term given, char letter) {
    bool is_array = letter < 'a';
    for (uint32_t k = 0; is_array && given.kind == TERM_ARRAY && k < given.count; k++)
        if (!has_type(given.items[k], (char)(letter | ' ')))
            return false;
    if (is_array || letter == 's')
        return given.kind == (is_array ? TERM_ARRAY : TERM_SET);
    return given.kind == TERM_NUMBER || (given.kind == TERM_VAR && letter != 'n');
}

// Items

typedef struct type {
    bool is_array, is_var, is_bool, is_set, is_float;
    term domain; // a set, or else it has no bounds
} type;

static type parse_type(parser *in) {
    static const weft_range truths = {0, 1};
    type parsed = {.is_array = takes(in, "array")};
    if (parsed.is_array) {
        parse_term(in);
        expect(in, "of");
    }
    parsed.is_var = takes(in, "var");
    if ((parsed.is_set = takes(in, "set")))
        expect(in, "of");
    if ((parsed.is_float = takes(in, "float")))
        return parsed;
    if ((parsed.is_bool = takes(in, "bool")))
        parsed.domain = (term){TERM_SET, 1, .ranges = &truths};
    else if (!takes(in, "int") && (parsed.domain = parse_term(in)).kind != TERM_SET)
        fail(in, "expected a type");
    return parsed;
}

static void add_statement(parser *in, const char *name, term arguments, term annotations) {
    const builtin *known = weft_find_builtin(name, arguments.count);
    if (!known)
        fail(in, "the constraint %.100s with %u arguments is not supported%s", name,
             arguments.count, strstr(name, "float") ? ", nor are floats" : "");
    for (uint32_t k = 0; known && k < arguments.count; k++)
        if (!has_type(arguments.items[k], known->signature[k]))
            fail(in, "argument %u of %s has the wrong type", k + 1, name);
    statement added = {known, arguments.items, in->line,
                       find_annotation(annotations, "domain") != NULL, false};
    in->failed = in->failed || !WEFT_PUSH(in->model->pool, in->model->statements, added);
}

static void restrict_term(parser *in, term subject, term domain) {
    const term *arguments = weft_copy(in->model->pool, (term[]){subject, domain}, 2, sizeof(term));
    if (arguments && domain.kind == TERM_SET)
        add_statement(in, "set_in", (term){TERM_ARRAY, 2, .items = arguments}, (term){0});
}

static term add_variable(parser *in, type declared) {
    term domain = declared.domain, made = {TERM_VAR, .number = (int64_t)in->model->variables.count};
    variable added = {{-WEFT_MAX_VALUE - 1, WEFT_MAX_VALUE + 1},
                      .is_bool = declared.is_bool,
                      .var = WEFT_NONE,
                      .truth.var = WEFT_NONE};
    if (domain.kind == TERM_SET)
        added.range = domain.count
                          ? (weft_range){domain.ranges->min, domain.ranges[domain.count - 1].max}
                          : (weft_range){0, 0};
    if (domain.kind == TERM_SET && domain.count != 1)
        added.holes = domain;
    in->failed |= !WEFT_PUSH(in->model->pool, in->model->variables, added);
    return made;
}

static void note_output(parser *in, word name, type declared, term value, term annotations) {
    const term *array = find_annotation(annotations, "output_array");
    if (!array && !find_annotation(annotations, "output_var"))
        return;
    const char *letters = declared.is_set ? "sS" : "iI";
    if (!has_type(value, letters[array != NULL]) ||
        (array && (array->count != 1 || !has_type(*array->items, 'S'))))
        fail(in, "this cannot be an output");
    weft_pool *pool = in->model->puzzles->pool;
    if (!in->failed)
        (void)WEFT_PUSH(pool, in->model->outputs,
                        (shown){copy_word(pool, name), value, array ? *array->items : (term){0},
                                declared.is_bool, NULL, NULL});
}

static bool is_subset(term set, term of) {
    uint32_t outer = 0;
    for (uint32_t k = 0; k < set.count; k++) {
        while (outer < of.count && of.ranges[outer].max < set.ranges[k].max)
            outer++;
        if (outer == of.count || of.ranges[outer].min > set.ranges[k].min)
            return false;
    }
    return true;
}

// The value that a variable is assigned must be of its declared domain, or there is no solution.
static void restrict_assigned(parser *in, type declared, term value) {
    bool is_array = declared.is_array && value.kind == TERM_ARRAY;
    for (uint32_t k = 0; k < (is_array ? value.count : 1); k++) {
        term item = is_array ? value.items[k] : value;
        if (!declared.is_set)
            restrict_term(in, item, declared.domain);
        else if (item.kind != TERM_SET)
            fail(in, "expected a set");
        else if (declared.domain.kind == TERM_SET && !is_subset(item, declared.domain))
            restrict_term(in, (term){.kind = TERM_NUMBER}, (term){.kind = TERM_SET});
    }
}

// A variable of sets or of floats is supported only where it leaves nothing to decide.
static term parse_value(parser *in, type declared) {
    if (declared.is_float && !(declared.is_array && takes(in, "=") && *in->at == '['))
        fail(in, "floats are not supported");
    if (declared.is_float || takes(in, "=")) {
        term value = parse_term(in);
        if (declared.is_float && value.count > 0)
            fail(in, "floats are not supported");
        if (declared.is_var && !declared.is_bool)
            restrict_assigned(in, declared, value);
        return value;
    }
    if (declared.is_array || !declared.is_var)
        fail(in, "expected \"=\"");
    if (!declared.is_set)
        return add_variable(in, declared);
    if (declared.domain.kind != TERM_SET || declared.domain.count > 0)
        fail(in, "set variables are not supported; compile the model with weft's MiniZinc library");
    return declared.domain;
}

static void parse_declaration(parser *in) {
    type declared = parse_type(in);
    expect(in, ":");
    word name = take_word(in);
    term annotations = parse_annotations(in);
    symbol *added = WEFT_NEW(in->model->pool, symbol, 1);
    if (!added)
        return;
    added->value = parse_value(in, declared);
    note_output(in, name, declared, added->value, annotations);
    HASH_ADD_KEYPTR(hh, in->symbols, name.text, name.length, added);
}

static void parse_constraint(parser *in) {
    char name[100];
    word given = take_word(in);
    size_t length = WEFT_MIN(given.length, sizeof name - 1);
    memcpy(name, given.text, length);
    name[length] = '\0';
    expect(in, "(");
    term arguments = parse_items(in, ")"), annotations = parse_annotations(in);
    if (!in->failed)
        add_statement(in, name, arguments, annotations);
}

static void parse_solve(parser *in) {
    flatzinc *model = in->model;
    model->annotations = parse_annotations(in);
    model->direction = takes(in, "minimize") ? -1 : takes(in, "maximize");
    if (model->direction == 0)
        expect(in, "satisfy");
    else if (!has_type(model->objective = parse_term(in), 'i'))
        fail(in, "the objective must be an integer");
}

void weft_flatzinc_parse(flatzinc *model, weft_text text) {
    parser state = {model, text.bytes, .line = 1}, *in = &state;
    advance(in, 0);
    while (!(in->failed |= weft_pool_error(model->pool) != NULL) && !takes(in, "solve")) {
        if (!*in->at)
            fail(in, "there is no solve item");
        else if (takes(in, "predicate"))
            advance(in, strcspn(in->at, ";"));
        else if (takes(in, "constraint"))
            parse_constraint(in);
        else
            parse_declaration(in);
        expect(in, ";");
    }
    parse_solve(in);
    expect(in, ";");
    if (*in->at)
        fail(in, "the solve item must come last");
}
