// Making and changing trees of XML elements.
#include <inttypes.h>
#include <stdio.h>

#include "../../model/design/spelling.h"
#include "xml.h"

weft_element *weft_xml_new(weft_pool *pool, const char *name) {
    weft_element element = {
        .pool = pool, .name = name, .attributes = WEFT_NEW(pool, const char *, 1)};
    return name && element.attributes ? weft_copy(pool, &element, 1, sizeof element) : NULL;
}

weft_element *weft_xml_insert(weft_element *parent, weft_element *after, weft_element *child) {
    if (!parent || !child)
        return NULL;
    weft_element **slot = after ? &after->next : &parent->children;
    child->parent = parent;
    child->next = *slot;
    return *slot = child;
}

weft_element *weft_xml_add(weft_element *parent, const char *name) {
    if (!parent)
        return NULL;
    weft_element *last = parent->latest ? parent->latest : parent->children;
    while (last && last->next)
        last = last->next;
    return parent->latest = weft_xml_insert(parent, last, weft_xml_new(parent->pool, name));
}

void weft_xml_remove(weft_element *element) {
    if (!element)
        return;
    weft_element **slot = &element->parent->children;
    while (*slot != element)
        slot = &(*slot)->next;
    *slot = element->next;
    element->parent->latest = NULL;
}

void weft_xml_set(weft_element *element, const char *name, const char *value) {
    const char *copy = element && value ? weft_copy_text(element->pool, value) : NULL;
    if (!copy)
        return;
    const char **attributes = (const char **)element->attributes;
    size_t at = 0;
    while (attributes[at] && !weft_same_word(attributes[at], name))
        at += 2;
    if (!attributes[at]) {
        attributes = weft_resize(element->pool, (void *)attributes, at + 3, sizeof *attributes);
        if (!attributes)
            return;
        attributes[at] = name;
        attributes[at + 2] = NULL;
        element->attributes = attributes;
    }
    attributes[at + 1] = copy;
}

void weft_xml_set_number(weft_element *element, const char *name, int64_t value) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    weft_xml_set(element, name, digits);
}

weft_element *weft_xml_following(const weft_element *root, const weft_element *element,
                                 bool descend) {
    if (descend && element->children)
        return element->children;
    while (element != root && !element->next)
        element = element->parent;
    return element == root ? NULL : element->next;
}

static weft_element *copy_content(weft_element *copy, const weft_element *element) {
    size_t count = 0;
    while (element->attributes[count])
        count++;
    const char **attributes = copy ? WEFT_NEW(copy->pool, const char *, count + 1) : NULL;
    if (!attributes)
        return NULL;
    for (size_t k = 0; k < count; k++)
        attributes[k] = weft_copy_text(copy->pool, element->attributes[k]);
    copy->attributes = attributes;
    copy->line = element->line;
    copy->text = element->text ? weft_copy_text(copy->pool, element->text) : NULL;
    return weft_xml_ok(copy) ? copy : NULL;
}

weft_element *weft_xml_copy(weft_pool *pool, const weft_element *root) {
    weft_element *top = copy_content(weft_xml_new(pool, weft_copy_text(pool, root->name)), root),
                 *copy = top;
    for (const weft_element *last = root, *next = root->children; copy && next;
         next = weft_xml_following(root, next, true)) {
        for (; last != next->parent; last = last->parent)
            copy = copy->parent;
        copy = copy_content(weft_xml_add(copy, weft_copy_text(pool, next->name)), next);
        last = next;
    }
    return copy ? top : NULL;
}
