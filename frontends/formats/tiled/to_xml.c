// Writes a tree of elements as XML, laid out as Tiled lays it out.
#include "tiled.h"

static void print_escaped(weft_sink *sink, const weft_element *element, const char *text,
                          bool in_attribute) {
    for (; *text; text++) {
        bool blank = *text == '\t' || *text == '\n' || *text == '\r';
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"' ||
            (blank && (in_attribute || *text == '\r')))
            weft_put_format(sink, "&#%d;", *text);
        else if ((unsigned char)*text < ' ' && !blank)
            weft_pool_fail(element->pool, WEFT_ERROR_INPUT,
                           "a <%s> has a control character, which XML cannot hold", element->name);
        else
            weft_put_char(sink, *text);
    }
}

static void print_start(weft_sink *sink, const weft_element *element, int depth) {
    weft_put_format(sink, "%*s<%s", depth, "", element->name);
    for (weft_names attribute = element->attributes; *attribute; attribute += 2) {
        weft_put_format(sink, " %s=\"", attribute[0]);
        print_escaped(sink, element, attribute[1], true);
        weft_put_char(sink, '"');
    }
    if (element->children || !element->text) {
        weft_put_text(sink, element->children ? ">\n" : "/>\n");
        return;
    }
    weft_put_char(sink, '>');
    print_escaped(sink, element, element->text, false);
    weft_put_format(sink, "</%s>\n", element->name);
}

void weft_tiled_print_xml(weft_sink *sink, const weft_element *map) {
    weft_put_text(sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    int depth = 0;
    for (const weft_element *element = map; element;) {
        print_start(sink, element, depth);
        const weft_element *next = weft_xml_following(map, element, true);
        depth += element->children != NULL;
        for (bool leaf = !element->children; leaf && element != map && !element->next;) {
            element = element->parent;
            weft_put_format(sink, "%*s</%s>\n", --depth, "", element->name);
        }
        element = next;
    }
}
