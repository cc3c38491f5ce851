// Makes random rules, and says what fits from their source alone.
#include "tiny_rules.h"

#include <string.h>

#include <check.h>

static const char *const tile_names[TINY_TILES] = {"a", "b", "c", "d"};
static const char *const upper_names[TINY_TILES] = {"A", "B", "C", "D"};
static const int side_x[] = {0, 1, 0, -1, 1, 1, -1, -1}, side_y[] = {-1, 0, 1, 0, -1, 1, 1, -1};

static const char *name_of(const tiny_map *tiny, uint32_t tile) {
    return (tiny->is_upper ? upper_names : tile_names)[tile];
}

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

static void add_tiles(instance *it, weft_tileset *tileset) {
    static const char *const sockets[] = {"x", "x", "x", "y", "y", "x y", "y x"};
    for (uint32_t tile = 0; tile < it->map->tile_count; tile++) {
        weft_tile_def def = {.name = name_of(it->map, tile)};
        def.weight = (double)random_between(&it->random, 0, 3);
        def.last_resort = random_one_in(&it->random, 8);
        // A pair of symmetric tiles would be allowed in every direction at once.
        def.art_symmetry = it->map->kind == TINY_PAIRS ? WEFT_TRANSFORM(0, false) : 0;
        const char *sides[5] = {NULL};
        if (it->map->kind == TINY_SOCKETS) {
            for (int side = 0; side < 4; side++)
                sides[side] = sockets[weft_random_below(&it->random, WEFT_LENGTH(sockets))];
            def.sockets = sides;
            def.rotate = random_one_in(&it->random, 2);
            def.mirror = random_one_in(&it->random, 4);
        }
        for (int side = 0, laned = def.sockets && random_one_in(&it->random, 4); side < 4 && laned;
             side++)
            def.lanes[side] = (uint8_t)weft_random_below(&it->random, 3);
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
    sample->ground = random_one_in(&it->random, 3) && !tiny->is_upper;
    // Few maps could stand on ground that is uneven, or has no sky to wrap round to.
    for (int x = 0; sample->ground && sample->wrap && x < width; x++) {
        tiny->sample_cells[x] = tiny->sample_cells[width + x] = 0;
        tiny->sample_cells[count - width + x] = 1;
    }
    for (int cell = 0; cell < count; cell++)
        for (uint32_t side = 0; side < sample->neighbors; side++) {
            int other = sample_cell(tiny, cell % width + side_x[side], cell / width + side_y[side]);
            if (other >= 0)
                tiny->allowed[sample->cells[cell]][side][sample->cells[other]] = true;
        }
    instance_log(it, "a %ux%u sample, pattern %u, wrap %d, ground %d", sample->width,
                 sample->height, sample->pattern, sample->wrap, sample->ground);
    weft_tileset_learn(tileset, sample);
}

void tiny_rules_make(instance *it) {
    tiny_map *tiny = it->map;
    tiny->tile_count = (uint32_t)random_between(&it->random, 2, TINY_TILES);
    if (tiny->is_upper || (tiny->kind == TINY_PATTERNS && random_one_in(&it->random, 2)))
        tiny->tile_count = 2;
    weft_tileset *tileset = weft_tileset_new(NULL);
    add_tiles(it, tileset);
    if (tiny->kind == TINY_PAIRS)
        allow_pairs(it, tileset);
    else if (tiny->kind != TINY_SOCKETS)
        learn_sample(it, tileset);
    if (tiny->kind == TINY_PATTERNS && tiny->tile_count == 2 && random_one_in(&it->random, 2)) {
        tiny->has_twin = true;
        weft_tileset_add(tileset, &(weft_tile_def){.name = name_of(tiny, tiny->tile_count++),
                                                   .like = name_of(tiny, 0)});
    }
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

// Ground keeps a tile to the bottom row, or out of it, as the sample does.
static bool row_suits(const tiny_map *tiny, int64_t tile, int cell) {
    bool at_bottom = cell / tiny->width == tiny->height - 1, seen = false;
    for (uint32_t source = 0; source < tiny->sample.width * tiny->sample.height; source++) {
        if (tiny->sample_cells[source] != tile)
            continue;
        if (at_bottom == (source / tiny->sample.width == tiny->sample.height - 1))
            return true;
        seen = true;
    }
    return !seen && !at_bottom;
}

static weft_tile window_tile(const tiny_map *tiny, int source, int dx, int dy) {
    int width = (int)tiny->sample.width;
    int cell = sample_cell(tiny, source % width + dx, source / width + dy);
    return cell < 0 ? WEFT_NONE : tiny->sample_cells[cell];
}

static bool same_windows(const tiny_map *tiny, int source, int other) {
    int size = (int)tiny->sample.pattern;
    for (int k = 0; k < size * size; k++)
        if (window_tile(tiny, source, k % size, k / size) !=
            window_tile(tiny, other, k % size, k / size))
            return false;
    return true;
}

// The last window of a wrapped sample that repeats no earlier one.
static int ground_window(const tiny_map *tiny) {
    for (int source = (int)(tiny->sample.width * tiny->sample.height) - 1;; source--) {
        int first = 0;
        while (!same_windows(tiny, source, first))
            first++;
        if (first == source)
            return source;
    }
}

static bool overhangs(const tiny_map *tiny) {
    return tiny->sample.ground && tiny->sample.wrap;
}

static bool ground_allows(const tiny_map *tiny, int corner, int source) {
    int y = corner / tiny->width, size = (int)tiny->sample.pattern;
    if (overhangs(tiny))
        return (y == tiny->height - 1) == same_windows(tiny, source, ground_window(tiny));
    bool source_at_bottom = source / (int)tiny->sample.width + size == (int)tiny->sample.height;
    return !tiny->sample.ground || ((y + size) % tiny->height == 0) == source_at_bottom;
}

// What the map shows at (x, y) as far as the cell `last`, or else WEFT_NONE. Below the map there is
// the rest of the ground.
static weft_tile shown(const tiny_map *tiny, const int64_t *row, int last, int x, int y) {
    int cell = tiny_map_cell(tiny, x, y), last_corner = tiny->width - (int)tiny->sample.pattern;
    if (cell > last)
        return WEFT_NONE;
    if (cell >= 0)
        return tiny->has_twin && row[cell] == tiny->tile_count - 1 ? 0 : (weft_tile)row[cell];
    int dx = tiny->wrap & WEFT_WRAP_X ? 0 : WEFT_MAX(x - last_corner, 0);
    return window_tile(tiny, ground_window(tiny), dx, y - (tiny->height - 1));
}

// Whether the map's window at `corner` is, up to the cell `last`, the sample's window at `source`.
static bool windows_match(const tiny_map *tiny, const int64_t *row, int last, int corner,
                          int source) {
    int size = (int)tiny->sample.pattern;
    for (int dy = 0; dy < size; dy++)
        for (int dx = 0; dx < size; dx++) {
            weft_tile seen = window_tile(tiny, source, dx, dy);
            weft_tile tile =
                shown(tiny, row, last, corner % tiny->width + dx, corner / tiny->width + dy);
            if (seen == WEFT_NONE || (tile != WEFT_NONE && tile != seen))
                return false;
        }
    return ground_allows(tiny, corner, source);
}

static bool windows_fit(const tiny_map *tiny, const int64_t *row, int last) {
    int reach = (int)tiny->sample.pattern - 1, reach_down = overhangs(tiny) ? 0 : reach;
    int sources = (int)(tiny->sample.width * tiny->sample.height);
    for (int corner = 0; corner < tiny->width * tiny->height; corner++) {
        int x = corner % tiny->width, y = corner / tiny->width;
        bool fits = tiny_map_cell(tiny, x + reach, y + reach_down) < 0;
        for (int source = 0; source < sources && !fits; source++)
            fits = windows_match(tiny, row, last, corner, source);
        if (!fits)
            return false;
    }
    return true;
}

bool tiny_rules_fit(const instance *it, const int64_t *row, size_t last) {
    const tiny_map *tiny = it->map;
    if (tiny->kind == TINY_PATTERNS)
        return windows_fit(tiny, row, (int)last);
    return neighbors_fit(tiny, row, (int)last) &&
           (!tiny->sample.ground || row_suits(tiny, row[last], (int)last));
}
