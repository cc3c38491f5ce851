// Expressions as trees. Operators of one precedence make a single node, so only brackets add depth.
#ifndef WEFT_MODEL_SYNTAX_H
#define WEFT_MODEL_SYNTAX_H

#include <weft/support.h>

typedef enum node_kind {
    NODE_NUMBER,
    NODE_TRUTH, // True or False, as a number
    NODE_TEXT,
    NODE_NAME,
    NODE_ABSENT, // the bound of a slice that is left out
    NODE_LIST,
    NODE_COMPREHENSION, // the item, then NODE_FOR and NODE_IF
    NODE_GENERATOR,     // likewise, without square brackets
    NODE_FOR,           // the names, and the list
    NODE_IF,
    NODE_CALL,  // the arguments; `text` is the function
    NODE_INDEX, // a list, then its indices
    NODE_SLICE, // start, end and step
    NODE_NEGATE,
    NODE_NOT,
    NODE_ARITHMETIC,
    NODE_COMPARISON,
    NODE_AND,
    NODE_OR,
    NODE_IMPLIES,
    NODE_CHOICE, // the value, its condition, and the other value
} node_kind;

typedef struct node {
    node_kind kind;
    const char *at;   // in the source
    const char *sign; // that joins it to the node before
    const char *sign_at;
    const char *text;
    int64_t number;
    struct node *first, *next;
} node;

// An expression's text, and the pool that has its tree and its first error.
typedef struct source {
    const char *text;
    weft_pool *pool;
    const char *within; // the definition that the text is, or NULL
    bool raised; // evaluation is unwinding to a guard, and what goes wrong meanwhile means nothing
} source;

// Records an error at a place in the text, and returns false.
bool weft_source_fail(const source *in, const char *at, const char *format, ...) WEFT_PRINTF(3, 4);

// Returns NULL on an error.
const node *weft_parse_expression(const source *in);

#endif
