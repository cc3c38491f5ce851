// XML files, through expat.
#include "xml.h"

#include <cJSON.h>
#include <errno.h>
#include <expat.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <weft/design.h>

#include "../../model/design/spelling.h"

typedef struct builder {
    weft_pool *pool;
    XML_Parser parser;
    weft_element *root, *open;
    weft_element **slot; // where the next element is linked in
    int depth;
    WEFT_ARRAY(char) text; // since the last tag
} builder;

static weft_names copy_attributes(weft_pool *pool, const char **attributes) {
    size_t count = 0;
    while (attributes[count])
        count++;
    const char **copy = WEFT_NEW(pool, const char *, count + 1);
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = weft_copy_text(pool, attributes[i]);
    return copy;
}

static void on_start(void *user, const char *name, const char **attributes) {
    builder *tree = user;
    weft_element element = {
        .pool = tree->pool,
        .name = weft_copy_text(tree->pool, name),
        .attributes = copy_attributes(tree->pool, attributes),
        .line = XML_GetCurrentLineNumber(tree->parser),
        .parent = tree->open,
    };
    tree->text.count = 0;
    if (++tree->depth > WEFT_MAX_NESTING)
        weft_pool_fail(tree->pool, WEFT_ERROR_LIMIT, "line %lu: elements may nest only %d deep",
                       element.line, WEFT_MAX_NESTING);
    tree->open = *tree->slot = weft_copy(tree->pool, &element, 1, sizeof element);
    if (weft_pool_error(tree->pool))
        XML_StopParser(tree->parser, XML_FALSE);
    else
        tree->slot = &tree->open->children;
}

static void on_text(void *user, const char *text, int length) {
    builder *tree = user;
    if (length > 0 && WEFT_RESERVE(tree->pool, tree->text, tree->text.count + (size_t)length)) {
        memcpy(tree->text.items + tree->text.count, text, (size_t)length);
        tree->text.count += (size_t)length;
    }
}

static void on_end(void *user, const char *name) {
    (void)name;
    builder *tree = user;
    // expat still reports the end of an empty element after it was told to stop.
    if (weft_pool_error(tree->pool))
        return;
    if (!tree->open->children && tree->text.count > 0 && WEFT_PUSH(tree->pool, tree->text, '\0'))
        tree->open->text = weft_copy_text(tree->pool, tree->text.items);
    tree->slot = &tree->open->next;
    tree->open = tree->open->parent;
    tree->depth--;
}

// Entities that a file defines for itself could make it far larger than the limit.
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_definitions) {
    (void)name;
    (void)system_id;
    (void)public_id;
    builder *tree = user;
    if (!has_definitions)
        return;
    weft_pool_fail(tree->pool, WEFT_ERROR_INPUT, "line %lu: a DOCTYPE cannot hold definitions",
                   XML_GetCurrentLineNumber(tree->parser));
    XML_StopParser(tree->parser, XML_FALSE);
}

weft_element *weft_xml_parse(weft_pool *pool, weft_text text) {
    builder tree = {.pool = pool, .parser = XML_ParserCreate(NULL), .slot = &tree.root};
    if (!tree.parser) {
        weft_pool_fail(pool, WEFT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    XML_SetUserData(tree.parser, &tree);
    XML_SetElementHandler(tree.parser, on_start, on_end);
    XML_SetCharacterDataHandler(tree.parser, on_text);
    XML_SetStartDoctypeDeclHandler(tree.parser, on_doctype);
    if (XML_Parse(tree.parser, text.bytes, (int)text.size, XML_TRUE) != XML_STATUS_OK)
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "line %lu, column %lu: this is not valid XML: %s",
                       XML_GetCurrentLineNumber(tree.parser),
                       XML_GetCurrentColumnNumber(tree.parser) + 1,
                       XML_ErrorString(XML_GetErrorCode(tree.parser)));
    XML_ParserFree(tree.parser);
    return weft_pool_error(pool) ? NULL : tree.root;
}

bool weft_xml_ok(const weft_element *element) {
    return !weft_pool_error(element->pool);
}

bool weft_xml_blame(const weft_element *element, const weft_error *error) {
    weft_error placed = *error;
    weft_error_prefix(&placed, "<%.40s>", element->name);
    if (element->line)
        weft_error_prefix(&placed, "line %lu", element->line);
    const weft_element *root = element;
    while (root->parent)
        root = root->parent;
    if (root->origin)
        weft_error_prefix(&placed, "%s", root->origin);
    return weft_pool_fail(element->pool, placed.status, "%s", placed.message);
}

bool weft_xml_fail(const weft_element *element, const char *format, ...) {
    weft_error error = {.status = WEFT_ERROR_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return weft_xml_blame(element, &error);
}

bool weft_xml_is(const weft_element *element, const char *name) {
    return weft_same_word(element->name, name);
}

weft_element *weft_xml_child(const weft_element *element, const char *name) {
    weft_element *child = element->children;
    while (child && !weft_xml_is(child, name))
        child = child->next;
    return child;
}

static uint32_t choose(const weft_element *element, const char *word, const char *kind,
                       weft_names words) {
    static const char *const no_words[] = {NULL};
    uint32_t index = 0;
    weft_error error;
    if (!weft_parse_choice(word, kind, words ? words : no_words, &index, &error))
        weft_xml_blame(element, &error);
    return index;
}

bool weft_xml_expect(const weft_element *element, weft_names attributes, weft_names children) {
    for (weft_names given = element->attributes; *given && weft_xml_ok(element); given += 2)
        choose(element, *given, "attribute", attributes);
    WEFT_EACH_CHILD (child, element)
        choose(child, child->name, "element", children);
    return weft_xml_ok(element);
}

const char *weft_xml_text(const weft_element *element, const char *name) {
    for (weft_names given = element->attributes; *given; given += 2)
        if (weft_same_word(given[0], name))
            return given[1];
    return NULL;
}

const char *weft_xml_need(const weft_element *element, const char *name) {
    const char *text = weft_xml_text(element, name);
    if (text && *text)
        return text;
    weft_xml_fail(element, "%s=\"...\" is missing or empty", name);
    return NULL;
}

uint32_t weft_xml_choice(const weft_element *element, const char *name, weft_names words) {
    const char *text = weft_xml_text(element, name);
    return text ? choose(element, text, name, words) : 0;
}

bool weft_xml_flag(const weft_element *element, const char *name, bool fallback) {
    const char *text = weft_xml_text(element, name);
    if (!text)
        return fallback;
    if (!weft_same_word(text, "true") && !weft_same_word(text, "false"))
        weft_xml_fail(element, "%s must be True or False, not \"%.40s\"", name, text);
    return weft_same_word(text, "true");
}

int64_t weft_xml_integer(const weft_element *element, const char *name, int64_t min, int64_t max,
                         int64_t fallback) {
    const char *text = weft_xml_text(element, name);
    if (!text)
        return fallback;
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (end != text && !*end && errno == 0 && number >= min && number <= max)
        return number;
    weft_xml_fail(element,
                  "%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%.40s\"", name,
                  min, max, text);
    return fallback;
}

double weft_xml_amount(const weft_element *element, const char *name, double fallback) {
    const char *text = weft_xml_text(element, name);
    if (!text)
        return fallback;
    // strtod would want a decimal comma in some locales; cJSON allows for that.
    // But it wants a digit first, which XML's numbers need not have.
    const char *digits = text + strspn(text, " +");
    digits = *digits == '.' && digits[1] ? weft_print_text(element->pool, "0%s", digits) : digits;
    cJSON *item = cJSON_ParseWithOpts(digits, NULL, true);
    double number = cJSON_IsNumber(item) ? item->valuedouble : -1;
    cJSON_Delete(item);
    if (isfinite(number) && number >= 0)
        return number;
    weft_xml_fail(element, "%s must be a number such as 0.5, and 0 or more, not \"%.40s\"", name,
                  text);
    return fallback;
}
