// Reads a design's sockets as terrain at the corners and ways through the sides.
#include "legend.h"

#include <weft/large.h>

#include "../model/design/builder.h"
#include "words.h"

// The words of a socket that can be drawn. One word is a middle, two are ends, and three are both.
typedef struct side_words {
    weft_word *first, *middle, *last;
} side_words;

typedef struct outline {
    side_words sides[WEFT_HEXAGON];
    size_t side_count, corner_count;
} outline;

static void read_side(weft_words *words, weft_names socket, side_words *side) {
    size_t count = 0;
    while (socket && socket[count])
        count++;
    if (count >= 2) {
        side->first = weft_words_get(words, socket[0]);
        side->last = weft_words_get(words, socket[count - 1]);
    }
    if (count % 2 == 1)
        side->middle = weft_words_get(words, socket[count / 2]);
    if (side->middle)
        side->middle->sides++;
}

static void note_corner(weft_legend *legend, weft_word *word) {
    if (!word || word->is_corner)
        return;
    word->is_corner = true;
    legend->corner_word_count++;
    if (!legend->top || word->height > legend->top->height)
        legend->top = word;
}

static bool is_plain(const outline *tile) {
    for (size_t side = 1; side < tile->side_count; side++)
        if (tile->sides[side].middle != tile->sides[0].middle)
            return false;
    return true;
}

// The word that ways are drawn over: the likeliest by its meaning, then the first that fills a
// whole tile, then the commonest. NULL if several are on a par and nothing speaks for one.
static const weft_word *find_background(const outline *outlines, size_t count, size_t word_count) {
    const weft_word *best = NULL;
    bool best_fills = false;
    for (size_t i = 0; i < count * WEFT_HEXAGON; i++) {
        const outline *tile = &outlines[i / WEFT_HEXAGON];
        const weft_word *word = tile->sides[i % WEFT_HEXAGON].middle;
        if (!word || (best && word->role < best->role))
            continue;
        bool fills = is_plain(tile);
        if (!best || word->role > best->role ||
            (!best_fills && (fills || word->sides > best->sides))) {
            best = word;
            best_fills = fills;
        }
    }
    bool convincing = best && (best_fills || best->role != WEFT_ROLE_UNKNOWN || word_count == 2);
    return convincing ? best : NULL;
}

// A lone word stands for terrain if it does so elsewhere, as "water" does beside "water sand".
static const weft_word *corner_between(const side_words *before, const side_words *after,
                                       const weft_word *background) {
    if (after->first || before->last)
        return after->first ? after->first : before->last;
    if (after->middle && after->middle->is_corner)
        return after->middle;
    return before->middle && before->middle->is_corner ? before->middle : background;
}

static void shape_figure(weft_figure *figure, const outline *tile, const weft_word *background) {
    weft_shape *shape = &figure->shape;
    figure->kind = WEFT_FIGURE_SHAPED;
    size_t corners = tile->corner_count;
    for (size_t i = 0; i < corners; i++) {
        const side_words *before = &tile->sides[(i + corners - 1) % corners];
        shape->corners[i] = corner_between(before, &tile->sides[i], background);
        if (!shape->corners[i])
            figure->kind = WEFT_FIGURE_WEDGES;
    }
    for (size_t i = 0; i < tile->side_count; i++) {
        const side_words *side = &tile->sides[i];
        if (figure->kind == WEFT_FIGURE_WEDGES)
            shape->ways[i] = side->middle ? side->middle : side->first;
        else if (i >= corners)
            shape->ways[i] = side->middle == background ? NULL : side->middle;
        else if (side->middle != shape->corners[i] &&
                 side->middle != shape->corners[(i + 1) % corners])
            shape->ways[i] = side->middle;
    }
}

static bool has_words(const outline *tile) {
    for (size_t side = 0; side < tile->side_count; side++)
        if (tile->sides[side].first || tile->sides[side].middle)
            return true;
    return false;
}

// Shapes every figure that has sockets. Returns false if out of memory.
static bool read_shapes(weft_legend *legend, outline *outlines, weft_words *words) {
    const weft_rules *rules = weft_design_rules(words->design);
    size_t count = weft_rules_pose_count(rules);
    for (uint32_t pose = 0; pose < count; pose++)
        for (uint32_t i = 0; i < weft_grid_socket_count(legend->grid); i++) {
            outlines[pose].side_count = i + 1;
            outlines[pose].corner_count = weft_grid_turn_count(legend->grid);
            side_words *side = &outlines[pose].sides[i];
            read_side(words, weft_rules_socket(rules, pose, i), side);
            note_corner(legend, side->first);
            note_corner(legend, side->last);
        }
    if (weft_pool_error(words->pool))
        return false;
    if (words->list.count < 2) {
        // One word says nothing, and should not keep its colour and letter from the names.
        *words = weft_words_start(words->design, words->pool);
        return true;
    }
    const weft_word *background = legend->background =
        find_background(outlines, count, words->list.count);
    for (uint32_t pose = 0; pose < count; pose++) {
        weft_figure *figure = &legend->figures[pose];
        if (has_words(&outlines[pose]))
            shape_figure(figure, &outlines[pose], background);
        // A joint may have no word for its wedge.
        if (figure->kind == WEFT_FIGURE_WEDGES && weft_rules_piece(rules, pose).joints)
            *figure = (weft_figure){.kind = WEFT_FIGURE_NAMED};
        for (uint32_t side = 0; side < WEFT_SQUARE; side++)
            figure->shape.lanes |= (uint64_t)weft_rules_lane(rules, (uint32_t)pose, side)
                                   << 8 * side;
        for (size_t side = 0; side < WEFT_HEXAGON && !legend->main_way; side++)
            legend->main_way = figure->shape.ways[side];
    }
    return true;
}

// Whether an earlier tile has this shape. `seen` has the first tile with each.
static bool has_twin(weft_catalog *seen, weft_tile tile, const weft_shape *shape) {
    uint32_t *first = weft_catalog_at(seen, shape, sizeof *shape);
    if (first && *first == WEFT_NONE)
        *first = tile;
    return first && *first != tile;
}

// A tile known only by its name is filled with it, but an object stands on the lowest ground.
// `beneath`, unless it is NULL, stands for the layers below and is lower still.
static void shape_named(weft_figure *figures, size_t count, const weft_word *beneath) {
    const weft_word *ground = beneath;
    for (size_t pose = 0; !beneath && pose < count; pose++) {
        const weft_word *name = figures[pose].name;
        if (name && name->role >= WEFT_ROLE_GROUND && (!ground || name->height < ground->height))
            ground = name;
    }
    for (weft_figure *figure = figures; figure < figures + count; figure++)
        for (size_t i = 0; i < WEFT_HEXAGON && figure->kind == WEFT_FIGURE_NAMED; i++)
            figure->shape.corners[i] =
                ground && figure->name && figure->name->role == WEFT_ROLE_OBJECT ? ground
                                                                                 : figure->name;
}

static bool make_legend(weft_legend *legend, const weft_design *design, weft_pool *pool) {
    const weft_rules *rules = weft_design_rules(design);
    size_t count = weft_rules_pose_count(rules);
    weft_words words = weft_words_start(design, pool);
    *legend = (weft_legend){.grid = weft_rules_grid(rules),
                            .figures = WEFT_NEW(pool, weft_figure, count)};
    outline *outlines = WEFT_NEW(pool, outline, count);
    if (!legend->figures || !outlines || !read_shapes(legend, outlines, &words))
        return false;
    weft_catalog seen = {.pool = pool};
    for (uint32_t pose = 0; pose < count; pose++) {
        weft_figure *figure = &legend->figures[pose];
        weft_piece piece = weft_rules_piece(rules, pose);
        weft_tile tile = piece.whole.tile;
        figure->joints = piece.joints;
        const char *name = weft_rules_tile_name(rules, tile);
        if (figure->kind == WEFT_FIGURE_NAMED || piece.count > 1 || weft_names_an_object(name) ||
            has_twin(&seen, tile, &figure->shape))
            figure->name = weft_words_get(&words, name);
    }
    const weft_word *beneath = design->is_layer ? weft_words_get(&words, "empty") : NULL;
    if (weft_pool_error(pool))
        return false;
    shape_named(legend->figures, count, beneath);
    return true;
}

bool weft_legend_make(weft_legend *legend, const weft_design *design, weft_pool *pool) {
    size_t count = design->stacked.count;
    if (count == 0)
        return make_legend(legend, design, pool);
    *legend = (weft_legend){.layers = WEFT_NEW(pool, weft_legend, count)};
    for (size_t layer = 0; legend->layers && layer < count; layer++)
        if (!make_legend(&legend->layers[layer], design->stacked.items[layer], pool))
            return false;
    return legend->layers != NULL;
}

bool weft_is_pixel(const weft_design *design, uint32_t pose) {
    const weft_rules *rules = weft_design_rules(design);
    const char *name = weft_rules_tile_name(rules, weft_rules_pose(rules, pose).tile);
    return weft_design_look(design, pose)->color && name[0] == '#' && name[1] != '\0' &&
           !weft_rules_socket(rules, pose, WEFT_NORTH);
}
