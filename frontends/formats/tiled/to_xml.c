// Writes a tree of elements as XML, laid out as Tiled lays it out.
#include "tiled.h"

static void print_escaped(FILE *stream, const weft_element *element, const char *text,
                          bool in_attribute) {
    for (; *text; text++) {
        bool blank = *text == '\t' || *text == '\n' || *text == '\r';
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"' ||
            (blank && (in_attribute || *text == '\r')))
            fprintf(stream, "&#%d;", *text);
        else if ((unsigned char)*text < ' ' && !blank)
            weft_pool_fail(element->pool, WEFT_ERROR_INPUT,
                           "a <%s> has a control character, which XML cannot hold", element->name);
        else
            putc(*text, stream);
    }
}

static void print_start(FILE *stream, const weft_element *element, int depth) {
    fprintf(stream, "%*s<%s", depth, "", element->name);
    for (weft_names attribute = element->attributes; *attribute; attribute += 2) {
        fprintf(stream, " %s=\"", attribute[0]);
        print_escaped(stream, element, attribute[1], true);
        putc('"', stream);
    }
    if (element->children || !element->text) {
        fputs(element->children ? ">\n" : "/>\n", stream);
        return;
    }
    putc('>', stream);
    print_escaped(stream, element, element->text, false);
    fprintf(stream, "</%s>\n", element->name);
}

void weft_tiled_print_xml(FILE *stream, const weft_element *map) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    int depth = 0;
    for (const weft_element *element = map; element;) {
        print_start(stream, element, depth);
        const weft_element *next = weft_xml_following(map, element, true);
        depth += element->children != NULL;
        for (bool leaf = !element->children; leaf && element != map && !element->next;) {
            element = element->parent;
            fprintf(stream, "%*s</%s>\n", --depth, "", element->name);
        }
        element = next;
    }
}
