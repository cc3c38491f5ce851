// Writes a result as a Tiled map: into a copy of the map that it fills, or else into a new one.
#include <string.h>

#include "../../model/design/stacking.h"
#include "tiled.h"

#define SHEET_NAME "weft tiles"
#define TROUBLE_LAYER "weft trouble"

// A tileset that has been added to the map.
typedef struct placed_set {
    const weft_tiled_set *set;
    uint32_t first_gid, id_count;
} placed_set;

typedef struct exporter {
    const weft_writing *whole;
    // The model's layers are written in turn. These are of the one at hand.
    size_t layer;
    const weft_writing *writing;
    const weft_design *design;
    const weft_tiled_map *base;     // or NULL
    const weft_path_queries *paths; // or NULL
    weft_layout layout;             // in Tiled's coordinates
    weft_point origin;
    weft_element *root, *last_set, *last_layer;
    WEFT_ARRAY(placed_set) placed;
    WEFT_ARRAY(weft_element *) old_layers; // those of `base`
    uint32_t next_gid, sheet_gid;
    uint32_t *first_gids; // by the design's tileset
    int64_t next_layer, next_object;
} exporter;

static void add_property(weft_element *properties, const char *name, const char *type,
                         const char *value) {
    weft_element *property = weft_xml_add(properties, "property");
    weft_xml_set(property, "name", name);
    weft_xml_set(property, "type", type);
    weft_xml_set(property, "value", value);
}

// The sample may have the seed that made it.
static void note_seed(weft_element *root, uint64_t seed) {
    weft_element *properties = root->children ? root->children : weft_xml_add(root, "properties");
    for (weft_element *own = properties ? properties->children : NULL; own; own = own->next)
        if (weft_xml_text(own, "name") && strcmp(weft_xml_text(own, "name"), "seed") == 0)
            weft_xml_remove(own);
    add_property(properties, "seed", NULL,
                 weft_print_text(root->pool, "%llu", (unsigned long long)seed));
}

static weft_element *new_root(const exporter *writer) {
    const weft_layout *layout = &writer->layout;
    weft_element *root = weft_xml_new(writer->writing->pool, "map");
    bool hexes = weft_grid_is_hex(layout->grid);
    const weft_tiled_map *sample = writer->design->tiled ? writer->design->tiled->sample : NULL;
    weft_xml_set(root, "version", "1.8");
    weft_xml_set(root, "orientation",
                 hexes               ? "hexagonal"
                 : layout->isometric ? "isometric"
                                     : "orthogonal");
    const char *order = sample ? weft_xml_text(sample->root, "renderorder") : NULL;
    weft_xml_set(root, "renderorder", order ? order : "right-down");
    weft_xml_set_number(root, "width", layout->size.x);
    weft_xml_set_number(root, "height", layout->size.y);
    weft_xml_set_number(root, "tilewidth", layout->box.width);
    weft_xml_set_number(root, "tileheight", layout->box.height);
    weft_xml_set_number(root, "infinite", 0);
    if (hexes) {
        weft_xml_set_number(root, "hexsidelength", layout->hex_side);
        weft_xml_set(root, "staggeraxis", layout->grid == WEFT_GRID_HEX_FLAT ? "x" : "y");
        weft_xml_set(root, "staggerindex", layout->stagger_even ? "even" : "odd");
    }
    weft_tiled_inherit(root, sample ? sample->root : NULL);
    if (root)
        note_seed(root, writer->writing->result->seed);
    return root;
}

// Ids that the map does not count may still be in use.
static void scan_root(exporter *writer) {
    writer->next_layer = weft_xml_integer(writer->root, "nextlayerid", 0, INT32_MAX, 1);
    writer->next_object = weft_xml_integer(writer->root, "nextobjectid", 0, INT32_MAX, 1);
    for (weft_element *part = writer->root; part;
         part = weft_xml_following(writer->root, part, !weft_xml_is(part, "tileset"))) {
        int64_t *next = weft_xml_is(part, "object") ? &writer->next_object : &writer->next_layer;
        int64_t id = weft_xml_integer(part, "id", 0, INT32_MAX, 0);
        *next = WEFT_MAX(*next, id + 1);
        if (part->parent == writer->root &&
            (weft_xml_is(part, "tileset") || weft_xml_is(part, "properties")))
            writer->last_set = part;
    }
}

// A tile may be in use that its tileset has lost, and it must not turn into one of a new tileset.
static uint32_t first_free_gid(const weft_tiled_map *map) {
    uint32_t next = 1;
    for (size_t k = 0; k < map->sets.count; k++)
        next =
            WEFT_MAX(next, map->sets.items[k]->first_gid + weft_tiled_id_count(map->sets.items[k]));
    for (size_t k = 0; k < map->layers.count; k++)
        for (size_t cell = 0; cell < (size_t)map->layout.size.x * (size_t)map->layout.size.y;
             cell++)
            next = WEFT_MAX(next, (map->layers.items[k].gids[cell] & ~WEFT_TILED_FLAGS) + 1);
    return next;
}

// Returns its first gid.
static uint32_t add_set(exporter *writer, weft_element *element, uint32_t id_count) {
    uint32_t first = writer->next_gid;
    weft_xml_set_number(element, "firstgid", first);
    writer->last_set = weft_xml_insert(writer->root, writer->last_set, element);
    writer->next_gid += id_count;
    if (writer->next_gid > ~WEFT_TILED_FLAGS)
        weft_pool_fail(writer->writing->pool, WEFT_ERROR_LIMIT,
                       "the tilesets have more tiles than a Tiled map can number");
    return first;
}

// How many of a tileset's ids the design needs, which is 0 if it has none of its tiles.
static uint32_t ids_used(const weft_tiled_source *source, const weft_tiled_set *set) {
    uint32_t count = 0;
    for (size_t k = 0; k < source->tiles.count; k++)
        if (source->tiles.items[k].set == set)
            count = WEFT_MAX(count, source->tiles.items[k].id + 1);
    return count;
}

// The first gid that the filled map has for a tileset, or 0. If the picture has grown since the map
// was saved, its last tiles may have no gids there, and it must be listed again.
static uint32_t gid_in_base(const exporter *writer, const weft_tiled_set *set, uint32_t used) {
    for (size_t k = 0; k < writer->base->sets.count; k++) {
        const weft_tiled_set *own = writer->base->sets.items[k];
        if (weft_tiled_tile_of(writer->base, own->first_gid + used - 1).set == own &&
            weft_tiled_find_set(&writer->design->tiled->sets, own) == set)
            return own->first_gid;
    }
    return 0;
}

// The first gid of a tileset that a lower layer has added, or 0.
static uint32_t gid_of_placed(const exporter *writer, const weft_tiled_set *set, uint32_t used) {
    for (size_t k = 0; writer->layer > 0 && k < writer->placed.count; k++) {
        const placed_set *own = &writer->placed.items[k];
        if (set->path && own->set->path && own->id_count >= used &&
            weft_same_file(set->paths, set->path, own->set->path))
            return own->first_gid;
    }
    return 0;
}

// A new map has all the tilesets of its sample, and a filled one gains only those that it needs.
static uint32_t place_set(exporter *writer, const weft_tiled_set *set) {
    uint32_t used = ids_used(writer->design->tiled, set);
    uint32_t known = writer->base && used ? gid_in_base(writer, set, used) : 0;
    known = known ? known : gid_of_placed(writer, set, used);
    if (known || (writer->base && !used))
        return known;
    weft_pool *pool = writer->writing->pool;
    weft_element *element =
        set->path ? weft_xml_new(pool, "tileset") : weft_xml_copy(pool, set->root);
    weft_xml_set_number(element, "firstgid", 0);
    weft_xml_set(element, "source", set->path);
    uint32_t count = weft_tiled_id_count(set);
    placed_set placed = {set, writer->next_gid, WEFT_MAX(count, used)};
    (void)WEFT_PUSH(pool, writer->placed, placed);
    return add_set(writer, element, placed.id_count);
}

// Tags become properties, as properties become tags on the way in.
static void add_tags(weft_element *properties, weft_names tags) {
    for (; properties && *tags; tags++) {
        const char *value = strchr(*tags, '=');
        const char *name =
            weft_print_text(properties->pool, "%.*s", (int)strcspn(*tags, "="), *tags);
        add_property(properties, name, value ? NULL : "bool", value ? value + 1 : "true");
    }
}

static weft_element *describe_sheet(const exporter *writer, const weft_sheet *sheet) {
    const weft_rules *rules = writer->writing->rules;
    weft_pool *pool = writer->writing->pool;
    weft_layout own = weft_layout_of(writer->design);
    weft_element *set = weft_xml_new(pool, "tileset"), *offset = weft_xml_add(set, "tileoffset"),
                 *image = weft_xml_add(set, "image");
    weft_xml_set_number(set, "firstgid", 0);
    weft_xml_set(set, "name",
                 writer->layer > 0 ? weft_print_text(pool, "weft %s", writer->design->fill_layer)
                                   : SHEET_NAME);
    weft_xml_set_number(set, "tilewidth", own.frame.width);
    weft_xml_set_number(set, "tileheight", own.frame.height);
    weft_xml_set_number(set, "tilecount", (int64_t)sheet->columns * sheet->rows);
    weft_xml_set_number(set, "columns", sheet->columns);
    weft_xml_set_number(offset, "x", own.frame_offset.x);
    weft_xml_set_number(offset, "y", own.frame_offset.y + own.frame.height - own.box.height);
    weft_xml_set(image, "source", weft_full_path(writer->paths, pool, sheet->path));
    weft_xml_set_number(image, "width", (int64_t)sheet->columns * own.frame.width);
    weft_xml_set_number(image, "height", (int64_t)sheet->rows * own.frame.height);
    for (uint32_t index = 0; index < weft_rules_pose_count(rules); index++) {
        weft_pose pose = weft_rules_pose(rules, index);
        weft_element *tile = weft_xml_add(set, "tile"),
                     *properties = weft_xml_add(tile, "properties");
        weft_xml_set_number(tile, "id", index);
        add_property(properties, WEFT_TILE_PROPERTY, NULL,
                     weft_name_pose(pool, weft_rules_tile_name(rules, pose.tile), own.grid, pose));
        add_tags(properties, weft_rules_tile_tags(rules, pose.tile));
    }
    return set;
}

static bool is_empty(const exporter *writer, uint32_t pose) {
    return weft_rules_pose(writer->design->rules, pose).tile ==
           weft_rules_layer_empty(writer->whole->rules, writer->layer);
}

static bool needs_sheet(const exporter *writer) {
    for (uint32_t pose = 0; pose < weft_rules_pose_count(writer->design->rules); pose++)
        if (!weft_tiled_has_pose(writer->design, pose) && !is_empty(writer, pose))
            return true;
    return false;
}

// The map's other layers may use a sheet from an earlier run, so that one stays.
static void place_sets(exporter *writer) {
    const weft_tiled_source *source = writer->design->tiled;
    writer->first_gids = WEFT_NEW(writer->writing->pool, uint32_t, source ? source->sets.count : 0);
    for (size_t k = 0; source && writer->first_gids && k < source->sets.count; k++)
        writer->first_gids[k] = place_set(writer, source->sets.items[k]);
    weft_sheet sheet;
    if (needs_sheet(writer) && weft_write_sheet(writer->writing, writer->layer, &sheet))
        writer->sheet_gid =
            add_set(writer, describe_sheet(writer, &sheet), sheet.columns * sheet.rows);
}

static uint32_t gid_of(const exporter *writer, uint32_t pose, uint32_t layer) {
    if (!weft_tiled_has_pose(writer->design, pose))
        return layer == 0 ? writer->sheet_gid + pose : 0;
    weft_tiled_tile tile = weft_tiled_tile_in(writer->design, pose, layer);
    size_t set = 0;
    while (tile.set && writer->design->tiled->sets.items[set] != tile.set)
        set++;
    return tile.set ? (writer->first_gids[set] + tile.id) | tile.flags : 0;
}

// What was painted stays to the bit, also in a hole.
static uint32_t gid_at(const exporter *writer, weft_cell cell, uint32_t layer,
                       const uint32_t *painted) {
    uint32_t pose = writer->writing->result->poses[cell];
    if (painted && painted[cell] &&
        (writer->design->kept[cell] || weft_topology_is_hole(writer->design->topology, cell)))
        return painted[cell];
    return pose == WEFT_NONE || is_empty(writer, pose) ? 0 : gid_of(writer, pose, layer);
}

static void set_cells(const exporter *writer, weft_element *element, uint32_t layer,
                      const uint32_t *painted) {
    weft_point size = writer->writing->size;
    size_t count = (size_t)size.x * (size_t)size.y;
    char *text = WEFT_NEW(writer->writing->pool, char, count * sizeof "4294967295," + 2),
         *end = text;
    if (!text || !element)
        return;
    for (weft_cell cell = 0; cell < count; cell++)
        end += sprintf(end, "%s%u%c", cell % (uint32_t)size.x ? "" : "\n",
                       gid_at(writer, cell, layer, painted), cell + 1 < count ? ',' : '\n');
    weft_xml_remove(weft_xml_child(element, "data"));
    weft_element *holder = weft_xml_add(element, "data");
    weft_xml_set(holder, "encoding", "csv");
    if (writer->base && writer->base->infinite) {
        holder = weft_xml_add(holder, "chunk");
        weft_xml_set_number(holder, "x", writer->origin.x);
        weft_xml_set_number(holder, "y", writer->origin.y);
        weft_xml_set_number(holder, "width", size.x);
        weft_xml_set_number(holder, "height", size.y);
    }
    if (holder)
        holder->text = text;
}

// A new layer lies just above `below`, or else beneath all others, and in groups as in the sample.
static weft_element *new_layer(exporter *writer, weft_element *below, uint32_t number) {
    const weft_tiled_layer *layers =
        writer->design->tiled ? writer->design->tiled->layers.items : NULL;
    const weft_element *from = layers ? layers[number].element : NULL,
                       *from_below = layers && number > 0 ? layers[number - 1].element : NULL;
    weft_element *layer = weft_xml_new(writer->writing->pool, "layer");
    weft_xml_set_number(layer, "id", writer->next_layer++);
    weft_xml_set(layer, "name",
                 writer->layer > 0 ? writer->design->fill_layer
                 : layers          ? layers[number].name
                                   : WEFT_USUAL_LAYER);
    weft_xml_set_number(layer, "width", writer->writing->size.x);
    weft_xml_set_number(layer, "height", writer->writing->size.y);
    weft_tiled_inherit(layer, from);
    below = weft_tiled_leave_groups(below, from_below, from);
    weft_xml_insert(below ? below->parent : writer->root, below ? below : writer->last_set,
                    weft_tiled_inherit_groups(layer, from, from_below, &writer->next_layer));
    return layer;
}

static bool list_old_layers(exporter *writer) {
    weft_element *layer = writer->root;
    while ((layer = weft_tiled_next_layer(writer->root, layer)))
        if (!WEFT_PUSH(writer->whole->pool, writer->old_layers, layer))
            return false;
    return true;
}

// A layer above the lowest is known by its name alone.
static bool match_layers(const exporter *writer, uint32_t *matched) {
    const weft_design *design = writer->design;
    if (writer->layer == 0)
        return weft_match_layers(design->fill, design, matched, writer->writing->pool);
    if (!weft_painting_layer(design->fill, design->fill_layer, NULL, matched, NULL))
        *matched = WEFT_NONE;
    return true;
}

static void place_layers(exporter *writer) {
    const weft_tiled_source *source = writer->design->tiled;
    uint32_t count = source ? (uint32_t)source->layers.count : 1, matched[WEFT_MOST_LAYERS];
    weft_element *layers[WEFT_MOST_LAYERS] = {0};
    memset(matched, 0xff, sizeof matched);
    if (writer->base && !match_layers(writer, matched))
        return;
    for (uint32_t k = 0; k < count; k++)
        layers[k] =
            matched[k] < writer->old_layers.count ? writer->old_layers.items[matched[k]] : NULL;
    for (uint32_t k = 0; k < count && weft_xml_ok(writer->root); k++) {
        if (!layers[k])
            layers[k] = new_layer(writer, writer->last_layer, k);
        writer->last_layer = layers[k];
        set_cells(writer, layers[k], k,
                  !writer->base || matched[k] == WEFT_NONE
                      ? NULL
                      : writer->base->layers.items[matched[k]].gids);
    }
}

static weft_element *new_group(exporter *writer, const char *name) {
    weft_element *group = weft_xml_add(writer->root, "objectgroup");
    weft_xml_set_number(group, "id", writer->next_layer++);
    weft_xml_set(group, "name", name);
    return group;
}

static weft_element *add_object(exporter *writer, weft_element *group, weft_point at,
                                const char *name) {
    weft_spot corner = weft_tiled_object_corner(
        &writer->layout, (weft_point){at.x + writer->origin.x, at.y + writer->origin.y, 0});
    weft_element *object = weft_xml_add(group, "object");
    weft_xml_set_number(object, "id", writer->next_object++);
    weft_xml_set(object, "name", name);
    weft_xml_set(object, "type", name);
    weft_xml_set_number(object, "x", corner.x);
    weft_xml_set_number(object, "y", corner.y);
    weft_xml_set_number(object, "width", weft_tiled_object_size(&writer->layout).width);
    weft_xml_set_number(object, "height", weft_tiled_object_size(&writer->layout).height);
    return object;
}

// An object whose tile is still there stays, with its id and whatever it was given in Tiled.
// Returns by cell a bit for each layer that has one, or NULL if out of memory.
static const uint8_t *keep_objects(const exporter *writer, weft_element *group) {
    const weft_result *result = writer->whole->result;
    uint8_t *kept =
        WEFT_NEW(writer->whole->pool, uint8_t, weft_topology_cell_count(result->design->topology));
    size_t number = 0;
    for (weft_element *own = kept && group ? group->children : NULL; own; own = own->next) {
        if (!weft_xml_is(own, "object"))
            continue;
        weft_tile_object placed = result->design->fill->objects.items[number++];
        size_t layer = weft_layer_with_tile(result->design, placed.name);
        weft_cell cell = weft_tiled_object_cell(result, layer, &placed);
        if (cell != WEFT_NONE)
            kept[cell] |= (uint8_t)(1U << layer);
        else
            weft_xml_remove(own);
    }
    return kept;
}

// A tile that is like one of Tiled's is that tile, with an object on it.
static bool needs_object(const weft_design *design, uint32_t pose) {
    weft_tile tile = weft_rules_pose(design->rules, pose).tile;
    return weft_rules_tile_base(design->rules, tile) != tile &&
           weft_rules_piece(design->rules, pose).count == 1 && weft_tiled_has_pose(design, pose);
}

static void place_objects(exporter *writer, const uint8_t *kept) {
    const weft_rules *rules = writer->writing->rules;
    const weft_topology *topology = writer->design->topology;
    weft_element *group = weft_tiled_object_layer(writer->root);
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++) {
        uint32_t pose = writer->writing->result->poses[cell];
        weft_object own = {weft_rules_pose(rules, pose), weft_topology_point(topology, cell), {0}};
        bool is_large = weft_object_of(rules, topology, cell, pose, &own);
        if ((kept[cell] >> writer->layer) & 1 || !(is_large || needs_object(writer->design, pose)))
            continue;
        group = group ? group : new_group(writer, WEFT_OBJECT_LAYER);
        weft_element *object =
            add_object(writer, group, own.at, weft_rules_tile_name(rules, own.pose.tile));
        weft_names tags = weft_rules_tile_tags(rules, own.pose.tile);
        if (is_large)
            weft_tiled_describe_object(object, &writer->layout, &own);
        if (*tags && object)
            add_tags(is_large ? object->children : weft_xml_add(object, "properties"), tags);
    }
}

static void place_trouble(exporter *writer) {
    const weft_result *result = writer->whole->result;
    weft_element *group = result->trouble_count ? new_group(writer, TROUBLE_LAYER) : NULL;
    weft_xml_set(group, "color", "#ff0000");
    for (size_t k = 0; k < result->trouble_count; k++)
        add_object(writer, group, weft_topology_point(writer->design->topology, result->trouble[k]),
                   "trouble");
}

static void place_cells(exporter *writer) {
    const uint8_t *kept = keep_objects(writer, weft_tiled_object_layer(writer->root));
    for (; kept && writer->layer < weft_rules_layer_count(writer->whole->rules); writer->layer++) {
        const weft_writing *own = weft_writing_layer(writer->whole, writer->layer);
        if (!own || !weft_xml_ok(writer->root))
            return;
        writer->writing = own;
        writer->design = own->result->design;
        place_sets(writer);
        place_layers(writer);
        place_objects(writer, kept);
    }
}

// The map's own path is worked out as those of the Tiled files that it names were.
static const weft_path_queries *paths_of(const weft_design *design) {
    if (design->fill && design->fill->tiled)
        return design->fill->tiled->paths;
    for (size_t layer = 0; layer < weft_rules_layer_count(design->rules); layer++) {
        const weft_tiled_source *source = weft_layer_view(design, layer).tiled;
        if (source && source->sets.count > 0)
            return source->sets.items[0]->paths;
    }
    return NULL;
}

// Returns NULL, with the error in the pool, on failure.
static const weft_element *build(const weft_writing *writing) {
    const weft_design *design = writing->result->design;
    const weft_tiled_map *base = design->fill ? design->fill->tiled : NULL;
    exporter writer = {.whole = writing,
                       .writing = writing,
                       .next_gid = base ? first_free_gid(base) : 1,
                       .design = design,
                       .base = base,
                       .paths = paths_of(design),
                       .layout = base ? base->layout : weft_layout_of(design),
                       .origin = base ? base->origin : (weft_point){0}};
    writer.root = base ? weft_xml_copy(writing->pool, base->root) : new_root(&writer);
    if (!writer.root || !list_old_layers(&writer))
        return NULL;
    scan_root(&writer);
    place_cells(&writer);
    place_trouble(&writer);
    weft_xml_set_number(writer.root, "nextlayerid", writer.next_layer);
    weft_xml_set_number(writer.root, "nextobjectid", writer.next_object);
    weft_tiled_rebase(writer.paths, writer.root, writing->options.path);
    return weft_xml_ok(writer.root) ? writer.root : NULL;
}

void weft_write_tmx(const weft_writing *writing) {
    const weft_element *root = build(writing);
    if (root)
        weft_tiled_print_xml(writing->sink, root);
}

void weft_write_tmj(const weft_writing *writing) {
    const weft_element *root = build(writing);
    if (root)
        weft_tiled_print_json(writing->sink, root);
}
