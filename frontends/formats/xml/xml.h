// An XML file as a tree of elements, and typed values out of their attributes.
//
// The tree lives in a pool. The first error sticks to that pool and gives the element's line, so a
// reader takes all the values it wants and checks once before it acts on them.
#ifndef WEFT_XML_XML_H
#define WEFT_XML_XML_H

#include <weft/tileset.h>

#include "../../model/design/utf8.h"

typedef struct weft_element {
    weft_pool *pool;
    const char *name;
    weft_names attributes; // names and values in turn
    const char *text;      // between its tags, if it has no children; or NULL
    const char *origin;    // of a root: the file that its errors name, or NULL
    unsigned long line;    // 0 if it was not read from XML
    struct weft_element *parent, *children, *next;
    struct weft_element *latest; // a child from which to look for the last, or NULL
} weft_element;

// Returns the root, or NULL with the error in the pool.
weft_element *weft_xml_parse(weft_pool *pool, weft_text text);

// Errors

bool weft_xml_ok(const weft_element *element);

// These record an error at an element, and return false.
bool weft_xml_fail(const weft_element *element, const char *format, ...) WEFT_PRINTF(2, 3);
bool weft_xml_blame(const weft_element *element, const weft_error *error);

// Elements

bool weft_xml_is(const weft_element *element, const char *name);

// The first child of that name, or NULL.
weft_element *weft_xml_child(const weft_element *element, const char *name);

// Whether the element has no attributes and no children but these, and all is well. Either list
// may be NULL. Here and below, names match in any letter case.
bool weft_xml_expect(const weft_element *element, weft_names attributes, weft_names children);

// Visits the children of an element, which may be NULL, until there is an error.
#define WEFT_EACH_CHILD(child, element)                                        \
    for (const weft_element *(child) = (element) ? (element)->children : NULL; \
         (child) && weft_xml_ok(child); (child) = (child)->next)

// Attributes. One that is absent gives the fallback or NULL; for weft_xml_need it is an error.

const char *weft_xml_text(const weft_element *element, const char *name);
const char *weft_xml_need(const weft_element *element, const char *name);
bool weft_xml_flag(const weft_element *element, const char *name, bool fallback);
int64_t weft_xml_integer(const weft_element *element, const char *name, int64_t min, int64_t max,
                         int64_t fallback);

// A finite number, 0 or more.
double weft_xml_amount(const weft_element *element, const char *name, double fallback);

// Which of `words` the value is. Absent, it is the first.
uint32_t weft_xml_choice(const weft_element *element, const char *name, weft_names words);

// edit.c. These do nothing to a NULL element, and leave a lack of memory in its pool.

// A new element with no parent. Its name, and the names of its attributes, are not copied.
weft_element *weft_xml_new(weft_pool *pool, const char *name);

// Links `child` in after one of the parent's children, or first if that is NULL. Returns `child`.
weft_element *weft_xml_insert(weft_element *parent, weft_element *after, weft_element *child);

// A new last child. It is quickest if the parent's children have only ever been added this way.
weft_element *weft_xml_add(weft_element *parent, const char *name);

void weft_xml_remove(weft_element *element);
void weft_xml_set(weft_element *element, const char *name, const char *value);
void weft_xml_set_number(weft_element *element, const char *name, int64_t value);

// A copy of the whole tree in another pool.
weft_element *weft_xml_copy(weft_pool *pool, const weft_element *root);

// The next element under `root` in the order of the file, or NULL. It passes over the children of
// `element` unless it may `descend`.
weft_element *weft_xml_following(const weft_element *root, const weft_element *element,
                                 bool descend);

#endif
