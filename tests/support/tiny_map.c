// Makes tiny maps under random rules, and says what fits from the rules' source alone.
#include "tiny_map.h"

#include <string.h>

#include <check.h>

// At the lowest propagation level a search may have to try every value in every cell.
enum { MAX_ASSIGNMENTS = 20000, MAX_SIDE = 4 };

static const char *const tile_names[TINY_TILES] = {"a", "b", "c", "d"};
static const int side_x[] = {0, 1, 0, -1, 1, 1, -1, -1}, side_y[] = {-1, 0, 1, 0, -1, 1, 1, -1};

static int cell_at(int x, int y, int width, int height, uint32_t wrap) {
    x = wrap & WEFT_WRAP_X ? (x + width) % width : x;
    y = wrap & WEFT_WRAP_Y ? (y + height) % height : y;
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}

int tiny_map_cell(const tiny_map *tiny, int x, int y) {
    return cell_at(x, y, tiny->width, tiny->height, tiny->wrap);
}

static int sample_cell(const tiny_map *tiny, int x, int y) {
    return cell_at(x, y, (int)tiny->sample.width, (int)tiny->sample.height,
                   tiny->sample.wrap ? WEFT_WRAP_X | WEFT_WRAP_Y : 0);
}

// Rules

static void add_tiles(instance *it, weft_tileset *tileset) {
    static const char *const sockets[] = {"x", "x", "x", "y", "y", "x y", "y x"};
    for (uint32_t tile = 0; tile < it->map->tile_count; tile++) {
        weft_tile_def def = {.name = tile_names[tile]};
        def.weight = (double)random_between(&it->random, 0, 3);
        def.last_resort = random_one_in(&it->random, 8);
        const char *sides[5] = {NULL};
        if (it->map->kind == TINY_SOCKETS) {
            for (int side = 0; side < 4; side++)
                sides[side] = sockets[weft_random_below(&it->random, WEFT_LENGTH(sockets))];
            def.sockets = sides;
            def.rotate = random_one_in(&it->random, 2);
            def.mirror = random_one_in(&it->random, 4);
        }
        weft_tileset_add(tileset, &def);
    }
}

static void allow_pairs(instance *it, weft_tileset *tileset) {
    tiny_map *tiny = it->map;
    for (weft_tile tile = 0; tile < tiny->tile_count; tile++)
        for (weft_tile other = 0; other < tiny->tile_count; other++)
            for (uint32_t side = WEFT_EAST; side <= WEFT_SOUTH; side++) {
                if (random_one_in(&it->random, 3))
                    continue;
                tiny->allowed[tile][side][other] = tiny->allowed[other][side ^ 2][tile] = true;
                weft_tileset_allow(tileset, (weft_pose){.tile = tile}, side,
                                   (weft_pose){.tile = other});
            }
}

static void learn_sample(instance *it, weft_tileset *tileset) {
    tiny_map *tiny = it->map;
    weft_sample_def *sample = &tiny->sample;
    sample->cells = tiny->sample_cells;
    sample->width = (uint32_t)random_between(&it->random, 3, 4);
    sample->height = (uint32_t)random_between(&it->random, 3, 4);
    sample->wrap = random_one_in(&it->random, 2);
    if (tiny->kind == TINY_PATTERNS)
        sample->pattern = random_one_in(&it->random, 4) ? 3 : 2;
    else
        sample->neighbors = random_one_in(&it->random, 4) ? 4 : 8;
    int width = (int)sample->width, count = width * (int)sample->height;
    for (int cell = 0; cell < count; cell++)
        tiny->sample_cells[cell] = (weft_tile)weft_random_below(&it->random, tiny->tile_count);
    for (int cell = 0; cell < count; cell++)
        for (uint32_t side = 0; side < sample->neighbors; side++) {
            int other = sample_cell(tiny, cell % width + side_x[side], cell / width + side_y[side]);
            if (other >= 0)
                tiny->allowed[sample->cells[cell]][side][sample->cells[other]] = true;
        }
    weft_tileset_learn(tileset, sample);
}

static void make_rules(instance *it) {
    tiny_map *tiny = it->map;
    tiny->tile_count = (uint32_t)random_between(&it->random, 2, TINY_TILES);
    if (tiny->kind == TINY_PATTERNS && random_one_in(&it->random, 2))
        tiny->tile_count = 2;
    weft_tileset *tileset = weft_tileset_new(NULL);
    add_tiles(it, tileset);
    if (tiny->kind == TINY_PAIRS)
        allow_pairs(it, tileset);
    else if (tiny->kind != TINY_SOCKETS)
        learn_sample(it, tileset);
    weft_error error = {0};
    tiny->rules = weft_rules_new(tileset, &error);
    ck_assert_msg(tiny->rules, "%s", error.message);
    weft_tileset_free(tileset);
}

// Brute force

static bool sockets_fit(weft_names socket, weft_names other) {
    size_t length = 0;
    while (socket[length] && other[length])
        length++;
    bool fit = !socket[length] && !other[length];
    for (size_t i = 0; fit && i < length; i++)
        fit = strcmp(socket[i], other[length - 1 - i]) == 0;
    return fit;
}

static bool neighbors_fit(const tiny_map *tiny, const int64_t *row, int last) {
    for (uint32_t side = 0; side < WEFT_MAX(tiny->sample.neighbors, 4); side++) {
        int other = tiny_map_cell(tiny, last % tiny->width + side_x[side],
                                  last / tiny->width + side_y[side]);
        if (other < 0 || other > last)
            continue;
        uint32_t pose = (uint32_t)row[last], beyond = (uint32_t)row[other];
        if (tiny->kind == TINY_SOCKETS
                ? !sockets_fit(weft_rules_socket(tiny->rules, pose, side),
                               weft_rules_socket(tiny->rules, beyond, side ^ 2))
                : !tiny->allowed[pose][side][beyond])
            return false;
    }
    return true;
}

// Whether the map's window at `corner` is, up to the cell `last`, the sample's window at `source`.
static bool windows_match(const tiny_map *tiny, const int64_t *row, int last, int corner,
                          int source) {
    int size = (int)tiny->sample.pattern, sample_width = (int)tiny->sample.width;
    for (int dy = 0; dy < size; dy++)
        for (int dx = 0; dx < size; dx++) {
            int cell = tiny_map_cell(tiny, corner % tiny->width + dx, corner / tiny->width + dy);
            int seen = sample_cell(tiny, source % sample_width + dx, source / sample_width + dy);
            if (seen < 0 || (cell >= 0 && cell <= last && row[cell] != tiny->sample_cells[seen]))
                return false;
        }
    return true;
}

static bool windows_fit(const tiny_map *tiny, const int64_t *row, int last) {
    int reach = (int)tiny->sample.pattern - 1;
    int sources = (int)(tiny->sample.width * tiny->sample.height);
    for (int corner = 0; corner < tiny->width * tiny->height; corner++) {
        bool fits =
            tiny_map_cell(tiny, corner % tiny->width + reach, corner / tiny->width + reach) < 0;
        for (int source = 0; source < sources && !fits; source++)
            fits = windows_match(tiny, row, last, corner, source);
        if (!fits)
            return false;
    }
    return true;
}

static bool fits(const instance *it, const int64_t *row, size_t last) {
    return it->map->kind == TINY_PATTERNS ? windows_fit(it->map, row, (int)last)
                                          : neighbors_fit(it->map, row, (int)last);
}

// The instance

tile_choice tiny_map_choose(instance *it) {
    const tiny_map *tiny = it->map;
    int64_t tiles = random_between(&it->random, 1, (1 << tiny->tile_count) - 1);
    const char **names = WEFT_NEW(it->pool, const char *, TINY_TILES + 1);
    for (uint32_t tile = 0, count = 0; tile < tiny->tile_count; tile++)
        if ((tiles >> tile) & 1)
            names[count++] = tile_names[tile];
    tile_choice choice = {.names = names};
    for (uint32_t pose = 0; pose < weft_rules_pose_count(tiny->rules); pose++)
        choice.poses |= (uint64_t)((tiles >> weft_rules_pose(tiny->rules, pose).tile) & 1) << pose;
    return choice;
}

static void read_cells(const instance *it, const weft_solver *solver, int64_t *row) {
    uint32_t poses[MAX_SCOPE];
    weft_map_read(it->map->map, solver, poses);
    for (size_t cell = 0; cell < it->cell_count; cell++)
        row[cell] = poses[cell];
}

static bool pin_cell(instance *it, weft_solver *solver, size_t cell, uint64_t *allowed,
                     weft_error *error) {
    tile_choice tiles = tiny_map_choose(it);
    *allowed = tiles.poses;
    instance_log(it, "  cell %zu to poses %#llx", cell, (unsigned long long)tiles.poses);
    return weft_map_pin_live(it->map->map, solver, (weft_cell)cell, tiles.names, error);
}

static void release(instance *it) {
    weft_map_free(it->map->map);
    weft_topology_free(it->map->topology);
    weft_rules_free(it->map->rules);
}

static bool size_suits(const tiny_map *tiny) {
    int size = (int)tiny->sample.pattern;
    if ((tiny->width < size && !(tiny->wrap & WEFT_WRAP_X)) ||
        (tiny->height < size && !(tiny->wrap & WEFT_WRAP_Y)))
        return false;
    uint64_t assignments = 1;
    for (int cell = 0; cell < tiny->width * tiny->height && assignments <= MAX_ASSIGNMENTS; cell++)
        assignments *= weft_rules_pose_count(tiny->rules);
    return assignments <= MAX_ASSIGNMENTS;
}

static void add_cells(instance *it) {
    tiny_map *tiny = it->map;
    it->cell_count = it->column_count = tiny->cells.count = (size_t)tiny->width * (size_t)tiny->height;
    for (weft_cell cell = 0; cell < it->cell_count; cell++) {
        tiny->cells.vars[cell] = it->columns[cell].var = weft_map_var(tiny->map, cell);
        for (size_t pose = 0; pose < weft_rules_pose_count(tiny->rules); pose++)
            ck_assert(WEFT_PUSH(it->pool, it->columns[cell].values, (int64_t)pose));
    }
}

static void prepare_kind(instance *it, tiny_kind kind) {
    static const cell_hooks hooks = {fits, read_cells, pin_cell, release};
    tiny_map *tiny = it->map = WEFT_NEW(it->pool, tiny_map, 1);
    tiny->kind = kind;
    make_rules(it);
    do {
        tiny->width = (int)random_between(&it->random, 1, MAX_SIDE);
        tiny->height = (int)random_between(&it->random, 1, MAX_SIDE);
        tiny->wrap = random_one_in(&it->random, 2) ? 0 : (uint32_t)random_between(&it->random, 1, 3);
    } while (!size_suits(tiny));
    instance_log(it, "a %dx%d map, wrap %u, rules of kind %d with %zu values", tiny->width,
                 tiny->height, tiny->wrap, kind, weft_rules_value_count(tiny->rules));
    weft_error error = {0};
    tiny->topology = weft_topology_square((uint32_t)tiny->width, (uint32_t)tiny->height, tiny->wrap,
                                          NULL, &error);
    tiny->map = weft_map_new(tiny->rules, tiny->topology, &error);
    ck_assert_msg(tiny->map, "%s", error.message);
    it->model = weft_map_model(tiny->map);
    it->hooks = &hooks;
    add_cells(it);
}

static void prepare_any(instance *it) {
    prepare_kind(it, (tiny_kind)random_between(&it->random, TINY_SOCKETS, TINY_PATTERNS));
}

static void prepare_sockets(instance *it) {
    prepare_kind(it, TINY_SOCKETS);
}

void harness_check_maps(instance_builder *build) {
    weft_error fault = {0};
    ck_assert_msg(harness_run(prepare_any, build, &fault), "%s", fault.message);
}

void harness_check_socket_maps(instance_builder *build) {
    weft_error fault = {0};
    ck_assert_msg(harness_run(prepare_sockets, build, &fault), "%s", fault.message);
}
