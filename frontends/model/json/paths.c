// The constraints on getting from one place to another: "path" and "no_path".
#include "model.h"

static weft_point read_offset(weft_json *json, const cJSON *item) {
    return weft_read_point(json, item, "[dx, dy]", 0);
}

// Room for the items of a list.
static void *room_for(weft_json *json, const cJSON *list, size_t size) {
    return weft_alloc(json->pool, (size_t)cJSON_GetArraySize(list), size);
}

static const weft_point *read_offsets(weft_json *json, const cJSON *list, size_t *count) {
    weft_point *offsets = room_for(json, list, sizeof *offsets);
    WEFT_EACH_ITEM (json, item, list)
        offsets[(*count)++] = read_offset(json, item);
    return offsets;
}

static void read_moves(weft_json *json, const cJSON *list, weft_path_def *def) {
    weft_move *moves = room_for(json, list, sizeof *moves);
    def->moves = moves;
    if (cJSON_IsArray(list) && !list->child)
        weft_json_fail(json, list, "the list of moves is empty");
    WEFT_EACH_ITEM (json, item, list) {
        weft_move *move = &moves[def->move_count++];
        weft_json_object(json, item, WEFT_NAMES("step", "clear", "solid", "description"));
        weft_json_text(json, weft_json_get(item, "description"));
        move->step = read_offset(json, weft_json_need(json, item, "step"));
        move->clear = read_offsets(json, weft_json_get(item, "clear"), &move->clear_count);
        move->solid = read_offsets(json, weft_json_get(item, "solid"), &move->solid_count);
    }
}

static void read_locks(weft_reader *reader, const cJSON *list, weft_path_def *def) {
    weft_lock *locks = room_for(reader->json, list, sizeof *locks);
    def->locks = locks;
    WEFT_EACH_ITEM (reader->json, item, list) {
        weft_lock *lock = &locks[def->lock_count++];
        weft_json_object(reader->json, item, WEFT_NAMES("key", "door"));
        lock->key = weft_read_selection(reader, item, "key");
        lock->door = weft_read_selection(reader, item, "door");
    }
}

static weft_path_end read_end(weft_reader *reader, const cJSON *path, const char *key) {
    weft_json *json = reader->json;
    const cJSON *item = weft_json_need(json, path, key);
    weft_path_end end = {0};
    if (!weft_json_object(json, item, WEFT_NAMES(WEFT_PLACE_KEYS, "tiles")))
        return end;
    if (!item->child)
        weft_json_fail(json, item, "give a place, \"tiles\" or both");
    end.place = weft_read_place(json, item);
    if (weft_json_get(item, "tiles"))
        end.tiles = weft_read_selection(reader, item, "tiles");
    return end;
}

static weft_path_def read_way_and_ends(weft_reader *reader, const cJSON *item) {
    weft_path_def def = {.way = weft_read_way(reader, item)};
    def.from = read_end(reader, item, "from");
    def.to = read_end(reader, item, "to");
    read_moves(reader->json, weft_json_get(item, "moves"), &def);
    return def;
}

static void read_path(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_json *json = reader->json;
    weft_path_def def = read_way_and_ends(reader, item);
    const cJSON *min = weft_json_get(item, "min_steps"), *max = weft_json_get(item, "max_steps");
    def.min_steps = (uint32_t)weft_json_integer(json, min, 0, INT32_MAX, 0);
    def.max_steps = (uint32_t)weft_json_integer(json, max, 0, INT32_MAX, 0);
    def.has_max_steps = max != NULL;
    def.no_traps = !weft_json_flag(json, weft_json_get(item, "traps"), true);
    read_locks(reader, weft_json_get(item, "locks"), &def);
    if (weft_json_ok(json))
        weft_map_path(map, &def);
}

static void read_no_path(weft_reader *reader, const cJSON *item, weft_map *map) {
    weft_path_def def = read_way_and_ends(reader, item);
    if (weft_json_ok(reader->json))
        weft_map_no_path(map, &def);
}

#define WAY_AND_ENDS WEFT_WAY_KEYS, "from", "to", "moves"

const weft_constraint_type weft_path_types[] = {
    {"path", read_path,
     WEFT_CONSTRAINT_KEYS(WAY_AND_ENDS, "min_steps", "max_steps", "locks", "traps")},
    {"no_path", read_no_path, WEFT_CONSTRAINT_KEYS(WAY_AND_ENDS)},
    {0},
};
