// Writes the elements of a Tiled map as its JSON.
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "tiled.h"

// cJSON's functions take NULL and fail, so a lack of memory only has to be noted.
static cJSON *put(const weft_element *element, cJSON *holder, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObject(holder, key, item) : cJSON_AddItemToArray(holder, item))
        return item;
    cJSON_Delete(item);
    weft_pool_fail(element->pool, WEFT_ERROR_MEMORY, "out of memory");
    return NULL;
}

static cJSON *number_or_text(const char *text) {
    cJSON *item = cJSON_ParseWithOpts(text, NULL, true);
    if (cJSON_IsNumber(item))
        return item;
    cJSON_Delete(item);
    return cJSON_CreateString(text);
}

static cJSON *flag(const char *text) {
    return cJSON_CreateBool(strcmp(text, "1") == 0 || weft_same_word(text, "true"));
}

// Numbers that commas part, of which a missing one is -1.
static cJSON *numbers(const weft_element *element, const char *text) {
    cJSON *list = cJSON_CreateArray();
    for (; text; text = strchr(text, ',') ? strchr(text, ',') + 1 : NULL)
        put(element, list, NULL,
            cJSON_CreateNumber(*text == ',' || !*text ? -1 : (double)strtol(text, NULL, 10)));
    return list;
}

static cJSON *typed(const weft_element *element, const char *key, const char *text) {
    if (weft_is_among(key,
                      WEFT_NAMES("infinite", "visible", "locked", "repeatx", "repeaty", "hflip",
                                 "vflip", "dflip", "rotate", "preferuntransformed", "wrap", "bold",
                                 "italic", "underline", "strikeout", "kerning")))
        return flag(text);
    if (weft_is_among(key, WEFT_NAMES("name", "type", "class", "source", "template", "version",
                                      "tiledversion", "color", "fontfamily", "propertytype",
                                      "target", "format")))
        return cJSON_CreateString(text);
    if (strcmp(key, "wangid") == 0 && !strchr(text, ','))
        return cJSON_CreateNumber((double)strtoul(text, NULL, 16));
    return weft_is_among(key, WEFT_NAMES("wangid", "terrain")) ? numbers(element, text)
                                                               : number_or_text(text);
}

static void put_attribute(const weft_element *element, const char *name, cJSON *object,
                          const char *key) {
    if (weft_xml_text(element, name))
        put(element, object, key, typed(element, name, weft_xml_text(element, name)));
}

static cJSON *points(const weft_element *element) {
    const char *given = weft_xml_text(element, "points");
    char *text = weft_copy_text(element->pool, given ? given : "");
    cJSON *list = cJSON_CreateArray(), *point = NULL;
    for (size_t k = 0; text && *(text += strspn(text, ", ")); k++) {
        const char *number = text;
        text += strcspn(text, ", ");
        if (*text)
            *text++ = '\0';
        point = k % 2 ? point : put(element, list, NULL, cJSON_CreateObject());
        put(element, point, k % 2 ? "y" : "x", number_or_text(number));
    }
    return list;
}

// The cells were checked when they were read. A node for each would take 64 bytes, so they are
// printed as they are.
static cJSON *cells(const weft_element *data, const weft_element *holder) {
    const char *encoding = weft_xml_text(data, "encoding"),
               *text = holder->text ? holder->text : "";
    WEFT_ARRAY(char) kept = {0};
    bool is_list = !encoding || !weft_same_word(encoding, "base64");
    for (const weft_element *tile = encoding ? NULL : holder->children; tile; tile = tile->next) {
        const char *gid = weft_xml_text(tile, "gid");
        for (gid = gid ? gid : "0"; *gid; gid++)
            (void)WEFT_PUSH(data->pool, kept, *gid);
        (void)WEFT_PUSH(data->pool, kept, ',');
    }
    for (; *text; text++)
        if (!strchr(" \t\r\n", *text))
            (void)WEFT_PUSH(data->pool, kept, *text);
    kept.count -= kept.count > 0 && kept.items[kept.count - 1] == ',';
    const char *printed = weft_print_text(data->pool, is_list ? "[%.*s]" : "\"%.*s\"",
                                          (int)kept.count, kept.count ? kept.items : "");
    return printed ? cJSON_CreateRaw(printed) : NULL;
}

static void put_data(const weft_element *data, cJSON *layer) {
    put_attribute(data, "encoding", layer, "encoding");
    put_attribute(data, "compression", layer, "compression");
    const weft_element *root = data;
    while (root->parent)
        root = root->parent;
    if (weft_xml_integer(root, "infinite", 0, 1, 0) == 0) {
        put(data, layer, "data", cells(data, data));
        return;
    }
    cJSON *chunks = put(data, layer, "chunks", cJSON_CreateArray());
    WEFT_EACH_CHILD (chunk, data) {
        cJSON *object = put(data, chunks, NULL, cJSON_CreateObject());
        for (weft_names key = WEFT_NAMES("x", "y", "width", "height"); *key; key++)
            put_attribute(chunk, *key, object, *key);
        put(data, object, "data", cells(data, chunk));
    }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the tree, whose nesting is limited

static cJSON *property_list(const weft_element *holder);

static cJSON *property_value(const weft_element *property) {
    const char *type = weft_xml_text(property, "type"), *value = weft_xml_text(property, "value");
    type = type ? type : "string";
    value = value ? value : property->text;
    if (strcmp(type, "list") == 0)
        return property_list(property);
    if (strcmp(type, "class") == 0) {
        cJSON *object = cJSON_CreateObject();
        WEFT_EACH_CHILD (part, weft_xml_child(property, "properties"))
            if (weft_xml_text(part, "name"))
                put(part, object, weft_xml_text(part, "name"), property_value(part));
        return object;
    }
    if (value && strcmp(type, "bool") == 0)
        return flag(value);
    return value && weft_is_among(type, WEFT_NAMES("int", "float", "object"))
               ? number_or_text(value)
               : cJSON_CreateString(value ? value : "");
}

static cJSON *property_list(const weft_element *holder) {
    cJSON *list = cJSON_CreateArray();
    WEFT_EACH_CHILD (property, holder) {
        cJSON *object = put(property, list, NULL, cJSON_CreateObject());
        const char *type = weft_xml_text(property, "type");
        put_attribute(property, "name", object, "name");
        put(property, object, "type", cJSON_CreateString(type ? type : "string"));
        put_attribute(property, "propertytype", object, "propertytype");
        put(property, object, "value", property_value(property));
    }
    return list;
}

static bool is_layer(const weft_element *element) {
    return weft_is_among(element->name, WEFT_NAMES("layer", "objectgroup", "imagelayer", "group"));
}

static cJSON *object_of(const weft_element *element);

// Returns whether the element belongs in a list.
static bool put_in_list(const weft_element *element, cJSON *object) {
    const char *name =
        is_layer(element) && !weft_xml_is(element->parent, "tile") ? "layer" : element->name;
    const weft_tiled_list *kind = weft_tiled_lists;
    while (kind->key && strcmp(name, kind->wrapper ? kind->wrapper : kind->element) != 0)
        kind++;
    if (!kind->key)
        return false;
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, kind->key);
    list = list ? list : put(element, object, kind->key, cJSON_CreateArray());
    if (!kind->wrapper)
        put(element, list, NULL, object_of(element));
    WEFT_EACH_CHILD (child, kind->wrapper ? element : NULL)
        put(element, list, NULL, object_of(child));
    return true;
}

static void put_child(const weft_element *child, cJSON *object) {
    if (weft_xml_is(child, "properties")) {
        put(child, object, "properties", property_list(child));
    } else if (weft_xml_is(child, "data")) {
        put_data(child, object);
    } else if (weft_xml_is(child, "image")) {
        const char *key = weft_xml_text(child, "trans");
        put_attribute(child, "source", object, "image");
        put_attribute(child, "width", object, "imagewidth");
        put_attribute(child, "height", object, "imageheight");
        if (key)
            put(child, object, "transparentcolor",
                cJSON_CreateString(weft_print_text(child->pool, "#%s", key + (*key == '#'))));
    } else if (weft_is_among(child->name, WEFT_NAMES("ellipse", "point", "capsule"))) {
        put(child, object, child->name, cJSON_CreateTrue());
    } else if (weft_is_among(child->name, WEFT_NAMES("polygon", "polyline"))) {
        put(child, object, child->name, points(child));
    } else if (!put_in_list(child, object)) {
        put(child, object, child->name, object_of(child));
    }
}

static void put_default(const weft_element *element, cJSON *object, const char *key,
                        const char *text) {
    if (!cJSON_GetObjectItemCaseSensitive(object, key))
        put(element, object, key, text ? typed(element, key, text) : cJSON_CreateArray());
}

// JSON spells out what XML may leave unsaid. What an instance leaves unsaid is its template's.
static void put_defaults(const weft_element *element, cJSON *object) {
    bool placed = is_layer(element) ||
                  (weft_xml_is(element, "object") && !weft_xml_text(element, "template"));
    if (is_layer(element) || weft_xml_is(element, "map"))
        put_default(element, object, "type",
                    weft_xml_is(element, "layer") ? "tilelayer" : element->name);
    for (weft_names pair = WEFT_NAMES("visible", "1", "x", "0", "y", "0", "name", "");
         placed && *pair; pair += 2)
        put_default(element, object, pair[0], pair[1]);
    if (is_layer(element))
        put_default(element, object, "opacity", "1");
    if (weft_xml_is(element, "objectgroup"))
        put_default(element, object, "objects", NULL);
    if (weft_xml_is(element, "group"))
        put_default(element, object, "layers", NULL);
    if (weft_xml_is(element, "wangcolor"))
        put_default(element, object, "probability", "1");
}

static cJSON *object_of(const weft_element *element) {
    cJSON *object = cJSON_CreateObject();
    for (weft_names attribute = element->attributes; *attribute; attribute += 2)
        put(element, object, attribute[0], typed(element, attribute[0], attribute[1]));
    if (weft_xml_is(element, "text"))
        put(element, object, "text", cJSON_CreateString(element->text ? element->text : ""));
    WEFT_EACH_CHILD (child, element)
        put_child(child, object);
    put_defaults(element, object);
    return object;
}

// NOLINTEND(misc-no-recursion)

void weft_tiled_print_json(weft_sink *sink, const weft_element *map) {
    cJSON *object = object_of(map);
    char *text = weft_xml_ok(map) ? cJSON_Print(object) : NULL;
    if (!text)
        weft_pool_fail(map->pool, WEFT_ERROR_MEMORY, "out of memory");
    else if (weft_put_text(sink, text))
        weft_put_char(sink, '\n');
    cJSON_free(text);
    cJSON_Delete(object);
}
