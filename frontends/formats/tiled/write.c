// Writes a result as a Tiled map: into a copy of the map that it fills, or else into a new one.
#include <string.h>

#include "tiled.h"

#define SHEET_NAME "weft tiles"
#define TROUBLE_LAYER "weft trouble"

typedef struct exporter {
    const weft_writing *writing;
    const weft_design *design;
    const weft_tiled_map *base;     // or NULL
    const weft_path_queries *paths; // or NULL
    weft_layout layout;             // in Tiled's coordinates
    weft_point origin;
    weft_element *root, *last_set;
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

static weft_element *new_root(const exporter *job) {
    const weft_layout *layout = &job->layout;
    weft_element *root = weft_xml_new(job->writing->pool, "map");
    bool hexes = weft_grid_is_hex(layout->grid);
    const weft_tiled_map *sample = job->design->tiled ? job->design->tiled->sample : NULL;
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
        note_seed(root, job->writing->result->seed);
    return root;
}

// Ids that the map does not count may still be in use.
static void scan_root(exporter *job) {
    job->next_layer = weft_xml_integer(job->root, "nextlayerid", 0, INT32_MAX, 1);
    job->next_object = weft_xml_integer(job->root, "nextobjectid", 0, INT32_MAX, 1);
    for (weft_element *part = job->root; part;
         part = weft_xml_following(job->root, part, !weft_xml_is(part, "tileset"))) {
        int64_t *next = weft_xml_is(part, "object") ? &job->next_object : &job->next_layer;
        int64_t id = weft_xml_integer(part, "id", 0, INT32_MAX, 0);
        *next = WEFT_MAX(*next, id + 1);
        if (part->parent == job->root &&
            (weft_xml_is(part, "tileset") || weft_xml_is(part, "properties")))
            job->last_set = part;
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
static uint32_t add_set(exporter *job, weft_element *element, uint32_t id_count) {
    uint32_t first = job->next_gid;
    weft_xml_set_number(element, "firstgid", first);
    job->last_set = weft_xml_insert(job->root, job->last_set, element);
    job->next_gid += id_count;
    if (job->next_gid > ~WEFT_TILED_FLAGS)
        weft_pool_fail(job->writing->pool, WEFT_ERROR_LIMIT,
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
static uint32_t gid_in_base(const exporter *job, const weft_tiled_set *set, uint32_t used) {
    for (size_t k = 0; k < job->base->sets.count; k++) {
        const weft_tiled_set *own = job->base->sets.items[k];
        if (weft_tiled_tile_of(job->base, own->first_gid + used - 1).set == own &&
            weft_tiled_find_set(&job->design->tiled->sets, own) == set)
            return own->first_gid;
    }
    return 0;
}

// A new map has all the tilesets of its sample, and a filled one gains only those that it needs.
static uint32_t place_set(exporter *job, const weft_tiled_set *set) {
    uint32_t used = ids_used(job->design->tiled, set);
    uint32_t known = job->base && used ? gid_in_base(job, set, used) : 0;
    if (known || (job->base && !used))
        return known;
    weft_pool *pool = job->writing->pool;
    weft_element *element =
        set->path ? weft_xml_new(pool, "tileset") : weft_xml_copy(pool, set->root);
    weft_xml_set_number(element, "firstgid", 0);
    weft_xml_set(element, "source", set->path);
    uint32_t count = weft_tiled_id_count(set);
    return add_set(job, element, WEFT_MAX(count, used));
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

static weft_element *describe_sheet(const exporter *job, const weft_sheet *sheet) {
    const weft_rules *rules = job->writing->rules;
    weft_pool *pool = job->writing->pool;
    weft_layout own = weft_layout_of(job->design);
    weft_element *set = weft_xml_new(pool, "tileset"), *offset = weft_xml_add(set, "tileoffset"),
                 *image = weft_xml_add(set, "image");
    weft_xml_set_number(set, "firstgid", 0);
    weft_xml_set(set, "name", SHEET_NAME);
    weft_xml_set_number(set, "tilewidth", own.frame.width);
    weft_xml_set_number(set, "tileheight", own.frame.height);
    weft_xml_set_number(set, "tilecount", (int64_t)sheet->columns * sheet->rows);
    weft_xml_set_number(set, "columns", sheet->columns);
    weft_xml_set_number(offset, "x", own.frame_offset.x);
    weft_xml_set_number(offset, "y", own.frame_offset.y + own.frame.height - own.box.height);
    weft_xml_set(image, "source", weft_full_path(job->paths, pool, sheet->path));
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

static bool needs_sheet(const weft_design *design) {
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++)
        if (!weft_tiled_has_pose(design, pose))
            return true;
    return false;
}

// The map's other layers may use a sheet from an earlier run, so that one stays.
static void place_sets(exporter *job) {
    const weft_tiled_source *source = job->design->tiled;
    job->next_gid = job->base ? first_free_gid(job->base) : 1;
    job->first_gids = WEFT_NEW(job->writing->pool, uint32_t, source ? source->sets.count : 0);
    for (size_t k = 0; source && job->first_gids && k < source->sets.count; k++)
        job->first_gids[k] = place_set(job, source->sets.items[k]);
    weft_sheet sheet;
    if (needs_sheet(job->design) && weft_write_sheet(job->writing, &sheet))
        job->sheet_gid = add_set(job, describe_sheet(job, &sheet), sheet.columns * sheet.rows);
}

static uint32_t gid_of(const exporter *job, uint32_t pose, uint32_t layer) {
    if (!weft_tiled_has_pose(job->design, pose))
        return layer == 0 ? job->sheet_gid + pose : 0;
    weft_tiled_tile tile = weft_tiled_tile_in(job->design, pose, layer);
    size_t set = 0;
    while (tile.set && job->design->tiled->sets.items[set] != tile.set)
        set++;
    return tile.set ? (job->first_gids[set] + tile.id) | tile.flags : 0;
}

// What was painted stays to the bit, also in a hole.
static uint32_t gid_at(const exporter *job, weft_cell cell, uint32_t layer,
                       const uint32_t *painted) {
    uint32_t pose = job->writing->result->poses[cell];
    if (painted && painted[cell] &&
        (job->design->kept[cell] || weft_topology_is_hole(job->design->topology, cell)))
        return painted[cell];
    return pose == WEFT_NONE ? 0 : gid_of(job, pose, layer);
}

static void set_cells(const exporter *job, weft_element *element, uint32_t layer,
                      const uint32_t *painted) {
    weft_point size = job->writing->size;
    size_t count = (size_t)size.x * (size_t)size.y;
    char *text = WEFT_NEW(job->writing->pool, char, count * sizeof "4294967295," + 2), *end = text;
    if (!text || !element)
        return;
    for (weft_cell cell = 0; cell < count; cell++)
        end += sprintf(end, "%s%u%c", cell % (uint32_t)size.x ? "" : "\n",
                       gid_at(job, cell, layer, painted), cell + 1 < count ? ',' : '\n');
    weft_xml_remove(weft_xml_child(element, "data"));
    weft_element *holder = weft_xml_add(element, "data");
    weft_xml_set(holder, "encoding", "csv");
    if (job->base && job->base->infinite) {
        holder = weft_xml_add(holder, "chunk");
        weft_xml_set_number(holder, "x", job->origin.x);
        weft_xml_set_number(holder, "y", job->origin.y);
        weft_xml_set_number(holder, "width", size.x);
        weft_xml_set_number(holder, "height", size.y);
    }
    if (holder)
        holder->text = text;
}

// A new layer lies just above `below`, or else beneath all others, and in groups as in the sample.
static weft_element *new_layer(exporter *job, weft_element *below, uint32_t number) {
    const weft_tiled_layer *layers = job->design->tiled ? job->design->tiled->layers.items : NULL;
    const weft_element *from = layers ? layers[number].element : NULL,
                       *from_below = layers && below ? layers[number - 1].element : NULL;
    weft_element *layer = weft_xml_new(job->writing->pool, "layer");
    weft_xml_set_number(layer, "id", job->next_layer++);
    weft_xml_set(layer, "name", layers ? layers[number].name : "Tiles");
    weft_xml_set_number(layer, "width", job->writing->size.x);
    weft_xml_set_number(layer, "height", job->writing->size.y);
    weft_tiled_inherit(layer, from);
    below = weft_tiled_leave_groups(below, from_below, from);
    weft_xml_insert(below ? below->parent : job->root, below ? below : job->last_set,
                    weft_tiled_inherit_groups(layer, from, from_below, &job->next_layer));
    return layer;
}

static weft_element *layer_numbered(const exporter *job, uint32_t number) {
    weft_element *layer = weft_tiled_next_layer(job->root, job->root);
    while (number-- > 0)
        layer = weft_tiled_next_layer(job->root, layer);
    return layer;
}

static void place_layers(exporter *job) {
    const weft_tiled_source *source = job->design->tiled;
    uint32_t count = source ? (uint32_t)source->layers.count : 1, matched[WEFT_MOST_LAYERS];
    weft_element *layers[WEFT_MOST_LAYERS] = {0};
    memset(matched, 0xff, sizeof matched);
    if (job->base &&
        !weft_match_layers(job->design->fill, job->design, matched, job->writing->pool))
        return;
    for (uint32_t k = 0; k < count; k++)
        layers[k] = matched[k] == WEFT_NONE ? NULL : layer_numbered(job, matched[k]);
    for (uint32_t k = 0; k < count && weft_xml_ok(job->root); k++) {
        if (!layers[k])
            layers[k] = new_layer(job, k > 0 ? layers[k - 1] : NULL, k);
        set_cells(job, layers[k], k,
                  !job->base || matched[k] == WEFT_NONE ? NULL
                                                        : job->base->layers.items[matched[k]].gids);
    }
}

static weft_element *new_group(exporter *job, const char *name) {
    weft_element *group = weft_xml_add(job->root, "objectgroup");
    weft_xml_set_number(group, "id", job->next_layer++);
    weft_xml_set(group, "name", name);
    return group;
}

static weft_element *add_object(exporter *job, weft_element *group, weft_cell cell,
                                const char *name) {
    weft_point at = weft_topology_point(job->design->topology, cell);
    weft_spot corner = weft_tiled_object_corner(
        &job->layout, (weft_point){at.x + job->origin.x, at.y + job->origin.y, 0});
    weft_element *object = weft_xml_add(group, "object");
    weft_xml_set_number(object, "id", job->next_object++);
    weft_xml_set(object, "name", name);
    weft_xml_set(object, "type", name);
    weft_xml_set_number(object, "x", corner.x);
    weft_xml_set_number(object, "y", corner.y);
    weft_xml_set_number(object, "width", weft_tiled_object_size(&job->layout).width);
    weft_xml_set_number(object, "height", weft_tiled_object_size(&job->layout).height);
    return object;
}

// An object whose tile is still there stays, with its id and whatever it was given in Tiled.
// Returns by cell whether there is one, or NULL if out of memory.
static const bool *keep_objects(const exporter *job, weft_element *group) {
    const weft_rules *rules = job->writing->rules;
    bool *kept =
        WEFT_NEW(job->writing->pool, bool, weft_topology_cell_count(job->design->topology));
    size_t number = 0;
    for (weft_element *own = kept && group ? group->children : NULL; own; own = own->next) {
        if (!weft_xml_is(own, "object"))
            continue;
        weft_tile_object placed = job->design->fill->objects.items[number++];
        weft_tile tile = weft_rules_pose(rules, job->writing->result->poses[placed.cell]).tile;
        if (tile != WEFT_NONE && strcmp(weft_rules_tile_name(rules, tile), placed.name) == 0)
            kept[placed.cell] = true;
        else
            weft_xml_remove(own);
    }
    return kept;
}

// A tile that is like one of Tiled's is that tile, with an object on it.
static void place_objects(exporter *job) {
    const weft_result *result = job->writing->result;
    const weft_rules *rules = job->writing->rules;
    weft_element *group = weft_tiled_object_layer(job->root);
    const bool *kept = keep_objects(job, group);
    for (weft_cell cell = 0; kept && cell < weft_topology_cell_count(job->design->topology);
         cell++) {
        weft_tile tile = weft_rules_pose(rules, result->poses[cell]).tile;
        if (kept[cell] || weft_rules_tile_base(rules, tile) == tile ||
            !weft_tiled_has_pose(job->design, result->poses[cell]))
            continue;
        group = group ? group : new_group(job, WEFT_THINGS_LAYER);
        weft_element *object = add_object(job, group, cell, weft_rules_tile_name(rules, tile));
        if (*weft_rules_tile_tags(rules, tile))
            add_tags(weft_xml_add(object, "properties"), weft_rules_tile_tags(rules, tile));
    }
    group = result->trouble_count ? new_group(job, TROUBLE_LAYER) : NULL;
    weft_xml_set(group, "color", "#ff0000");
    for (size_t k = 0; k < result->trouble_count; k++)
        add_object(job, group, result->trouble[k], "trouble");
}

// The map's own path is worked out as those of the Tiled files that it names were.
static const weft_path_queries *paths_of(const weft_design *design) {
    if (design->fill && design->fill->tiled)
        return design->fill->tiled->paths;
    return design->tiled && design->tiled->sets.count > 0 ? design->tiled->sets.items[0]->paths
                                                          : NULL;
}

// Returns NULL, with the error in the pool, on failure.
static const weft_element *build(const weft_writing *writing) {
    const weft_design *design = writing->result->design;
    const weft_tiled_map *base = design->fill ? design->fill->tiled : NULL;
    exporter job = {.writing = writing,
                    .design = design,
                    .base = base,
                    .paths = paths_of(design),
                    .layout = base ? base->layout : weft_layout_of(design),
                    .origin = base ? base->origin : (weft_point){0}};
    job.root = base ? weft_xml_copy(writing->pool, base->root) : new_root(&job);
    if (!job.root)
        return NULL;
    scan_root(&job);
    place_sets(&job);
    place_layers(&job);
    place_objects(&job);
    weft_xml_set_number(job.root, "nextlayerid", job.next_layer);
    weft_xml_set_number(job.root, "nextobjectid", job.next_object);
    weft_tiled_rebase(job.paths, job.root, writing->options.path);
    return weft_xml_ok(job.root) ? job.root : NULL;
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
