// Turns Tiled's JSON into the elements of its XML.
#include <string.h>

#include "../../model/json/json.h"
#include "tiled.h"

enum { MOST_KEYS = 256 }; // Tiled's own objects have a few dozen

const weft_tiled_list weft_tiled_lists[] = {
    {"tilesets", NULL, "tileset"},
    {"terrains", "terraintypes", "terrain"},
    {"tiles", NULL, "tile"},
    {"animation", "animation", "frame"},
    {"wangsets", "wangsets", "wangset"},
    {"colors", NULL, "wangcolor"},
    {"edgecolors", NULL, "wangedgecolor"},
    {"cornercolors", NULL, "wangcornercolor"},
    {"wangtiles", NULL, "wangtile"},
    {"objects", NULL, "object"},
    {"layers", NULL, "layer"},
    {0},
};

typedef struct digits {
    char text[64];
} digits;

// A string, a number or a Boolean as text, or else NULL.
static const char *scalar(const cJSON *item, digits *room) {
    if (cJSON_IsBool(item))
        return cJSON_IsTrue(item) ? "1" : "0";
    if (cJSON_IsNumber(item) &&
        cJSON_PrintPreallocated((cJSON *)item, room->text, sizeof room->text, false))
        return room->text;
    return cJSON_GetStringValue(item);
}

static void set_from(weft_element *element, const char *name, const cJSON *item) {
    digits room;
    weft_xml_set(element, name, scalar(item, &room));
}

typedef WEFT_ARRAY(char) text_buffer;

static void append(weft_pool *pool, text_buffer *buffer, const cJSON *item, char separator) {
    digits room;
    const char *text = scalar(item, &room);
    for (text = text ? text : "?"; *text; text++)
        (void)WEFT_PUSH(pool, *buffer, *text);
    (void)WEFT_PUSH(pool, *buffer, separator);
}

// "1,2,3" for a list of numbers, and "1,2 3,4" for one of points.
static const char *list_text(weft_pool *pool, const cJSON *list) {
    text_buffer buffer = {0};
    for (const cJSON *item = list->child; item; item = item->next) {
        bool is_point = cJSON_IsObject(item);
        append(pool, &buffer, is_point ? weft_json_get(item, "x") : item, ',');
        if (is_point)
            append(pool, &buffer, weft_json_get(item, "y"), ' ');
    }
    if (buffer.count == 0 || weft_pool_error(pool))
        return "";
    buffer.items[buffer.count - 1] = '\0';
    return buffer.items;
}

static const char *type_of(const cJSON *value) {
    if (cJSON_IsObject(value))
        return "class";
    if (cJSON_IsArray(value))
        return "list";
    if (cJSON_IsNumber(value))
        return value->valuedouble == value->valueint ? "int" : "float";
    return cJSON_IsBool(value) ? "bool" : NULL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the document, whose nesting is limited

// A list has objects with a name, a type and a value. Old files and classes have plain members.
static void add_properties(weft_element *holder, const cJSON *list, const char *kind) {
    for (const cJSON *item = list->child; item; item = item->next) {
        weft_element *property = weft_xml_add(holder, kind);
        const cJSON *value = item->string ? item : weft_json_get(item, "value");
        weft_xml_set(property, "name", item->string);
        weft_xml_set(property, "type", item->string ? type_of(value) : NULL);
        for (weft_names key = WEFT_NAMES("name", "type", "propertytype"); !item->string && *key;
             key++)
            set_from(property, *key, weft_json_get(item, *key));
        if (cJSON_IsBool(value))
            weft_xml_set(property, "value", cJSON_IsTrue(value) ? "true" : "false");
        else if (cJSON_IsObject(value))
            add_properties(weft_xml_add(property, "properties"), value, "property");
        else if (cJSON_IsArray(value))
            add_properties(property, value, "item");
        else
            set_from(property, "value", value);
    }
}

// Old files have the types of properties apart from them, by name.
static void add_own_properties(weft_element *element, const cJSON *list, const cJSON *types) {
    weft_element *holder = weft_xml_add(element, "properties");
    add_properties(holder, list, "property");
    for (weft_element *own = holder && types ? holder->children : NULL; own; own = own->next)
        if (weft_xml_text(own, "name"))
            set_from(own, "type", weft_json_get(types, weft_xml_text(own, "name")));
}

static void set_cells(weft_element *holder, const cJSON *cells) {
    if (holder && cells)
        holder->text = cJSON_IsString(cells) ? weft_copy_text(holder->pool, cells->valuestring)
                                             : list_text(holder->pool, cells);
}

static void add_data(weft_element *layer, const cJSON *object) {
    weft_element *data = weft_xml_add(layer, "data");
    const char *compression = cJSON_GetStringValue(weft_json_get(object, "compression"));
    weft_xml_set(data, "encoding", "csv");
    set_from(data, "encoding", weft_json_get(object, "encoding"));
    weft_xml_set(data, "compression", compression && *compression ? compression : NULL);
    set_cells(data, weft_json_get(object, "data"));
    const cJSON *chunks = weft_json_get(object, "chunks");
    for (const cJSON *item = chunks ? chunks->child : NULL; item; item = item->next) {
        weft_element *chunk = weft_xml_add(data, "chunk");
        for (weft_names key = WEFT_NAMES("x", "y", "width", "height"); *key; key++)
            set_from(chunk, *key, weft_json_get(item, *key));
        set_cells(chunk, weft_json_get(item, "data"));
    }
}

static void add_image(weft_element *parent, const cJSON *object) {
    weft_element *image = weft_xml_add(parent, "image");
    set_from(image, "source", weft_json_get(object, "image"));
    set_from(image, "trans", weft_json_get(object, "transparentcolor"));
    set_from(image, "width", weft_json_get(object, "imagewidth"));
    set_from(image, "height", weft_json_get(object, "imageheight"));
}

static void add_member(weft_element *element, const cJSON *item) {
    const char *key = weft_copy_text(element->pool, item->string);
    bool has_own_type = weft_is_among(element->name, WEFT_NAMES("tile", "object", "wangset"));
    if (!key || !*key || key[strspn(key, "abcdefghijklmnopqrstuvwxyz")] ||
        (!has_own_type && strcmp(key, "type") == 0) ||
        weft_is_among(key, WEFT_NAMES("image", "transparentcolor", "imagewidth", "imageheight",
                                      "data", "encoding", "compression", "startx", "starty")))
        return;
    if (weft_is_among(key, WEFT_NAMES("ellipse", "point", "capsule"))) {
        if (cJSON_IsTrue(item))
            weft_xml_add(element, key);
    } else if (weft_is_among(key, WEFT_NAMES("polygon", "polyline"))) {
        weft_xml_set(weft_xml_add(element, key), "points", list_text(element->pool, item));
    } else if (weft_is_among(key, WEFT_NAMES("wangid", "terrain")) && cJSON_IsArray(item)) {
        weft_xml_set(element, key, list_text(element->pool, item));
    } else if (strcmp(key, "text") == 0 && cJSON_IsString(item)) {
        element->text = weft_copy_text(element->pool, item->valuestring);
    } else {
        set_from(element, key, item);
    }
}

static void fill_element(weft_element *element, const cJSON *object);

static const char *layer_kind(const cJSON *layer) {
    const char *type = cJSON_GetStringValue(weft_json_get(layer, "type"));
    static const char *const kinds[] = {"objectgroup", "imagelayer", "group", NULL};
    for (weft_names kind = kinds; type && *kind; kind++)
        if (strcmp(*kind, type) == 0)
            return *kind;
    return "layer";
}

static void add_list(weft_element *parent, const weft_tiled_list *kind, const cJSON *list) {
    if (kind->wrapper)
        parent = weft_xml_add(parent, kind->wrapper);
    for (const cJSON *item = list->child; item; item = item->next) {
        weft_element *element = weft_xml_add(
            parent, strcmp(kind->key, "layers") == 0 ? layer_kind(item) : kind->element);
        // Old files have their tiles in an object, by id.
        weft_xml_set(element, "id", item->string);
        fill_element(element, item);
    }
}

static void fill_element(weft_element *element, const cJSON *object) {
    if (!element || !weft_xml_ok(element))
        return;
    if (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > MOST_KEYS) {
        weft_xml_fail(element, "expected an object, with at most %d keys", MOST_KEYS);
        return;
    }
    if (weft_json_get(object, "properties"))
        add_own_properties(element, weft_json_get(object, "properties"),
                           weft_json_get(object, "propertytypes"));
    for (const cJSON *item = object->child; item; item = item->next)
        add_member(element, item);
    for (weft_names key = WEFT_NAMES("editorsettings", "chunksize", "export", "tileoffset", "grid",
                                     "transformations", "objectgroup", "text");
         *key; key++)
        if (cJSON_IsObject(weft_json_get(object, *key)))
            fill_element(weft_xml_add(element, *key), weft_json_get(object, *key));
    if (weft_json_get(object, "image"))
        add_image(element, object);
    if (weft_xml_is(element, "layer"))
        add_data(element, object);
    for (const weft_tiled_list *kind = weft_tiled_lists; kind->key; kind++)
        if (weft_json_get(object, kind->key))
            add_list(element, kind, weft_json_get(object, kind->key));
}

// NOLINTEND(misc-no-recursion)

// Old files have the properties of tiles apart from them, by id.
static void add_old_properties(weft_element *tileset, const cJSON *object) {
    const cJSON *list = weft_json_get(object, "tileproperties");
    for (const cJSON *item = list ? list->child : NULL; item && item->string; item = item->next) {
        weft_element *tile = tileset->children;
        while (tile && !(weft_xml_is(tile, "tile") && weft_xml_text(tile, "id") &&
                         strcmp(weft_xml_text(tile, "id"), item->string) == 0))
            tile = tile->next;
        tile = tile ? tile : weft_xml_add(tileset, "tile");
        weft_xml_set(tile, "id", item->string);
        add_own_properties(tile, item,
                           weft_json_get(weft_json_get(object, "tilepropertytypes"), item->string));
    }
}

static void fill_root(weft_element *root, const cJSON *object) {
    fill_element(root, object);
    add_old_properties(root, object);
    const cJSON *sets = weft_json_get(object, "tilesets"), *set = sets ? sets->child : NULL;
    for (weft_element *child = root->children; child && set; child = child->next)
        if (weft_xml_is(child, "tileset")) {
            add_old_properties(child, set);
            set = set->next;
        }
}

weft_element *weft_tiled_from_json(weft_pool *pool, weft_text text, const char *kind) {
    weft_json json;
    weft_element *root = NULL;
    if (weft_json_open(&json, text, weft_pool_allocator(pool))) {
        const char *type = cJSON_GetStringValue(weft_json_get(json.root, "type"));
        root = weft_xml_new(pool, type ? weft_copy_text(pool, type) : kind);
    }
    if (root)
        fill_root(root, json.root);
    weft_error error;
    if (!weft_json_close(&json, &error))
        weft_pool_fail(pool, error.status, "%s", error.message);
    return weft_pool_error(pool) ? NULL : root;
}
