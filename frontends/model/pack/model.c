// The top level of a packed model.
#include "../design/stacking.h"
#include "packer.h"

static void pack_shape(const weft_packer *packer, cJSON *model) {
    static const char *const wraps[] = {"none", "x", "y", "xy"};
    const weft_topology *topology = packer->design->topology;
    weft_point size = weft_topology_size(topology);
    uint32_t wrap = weft_topology_wrap(topology) & (WEFT_WRAP_X | WEFT_WRAP_Y);
    if (packer->grid != WEFT_GRID_SQUARE)
        weft_pack_word(packer, model, "grid", weft_grid_name(packer->grid));
    if (weft_grid_is_hex(packer->grid))
        weft_pack_word(packer, model, "stagger",
                       weft_topology_stagger_even(topology) ? "even" : "odd");
    weft_pack_copy(packer, model, "hex_side");
    weft_pack_add(packer, model, "size",
                  cJSON_CreateIntArray((int[]){size.x, size.y, size.z},
                                       packer->grid == WEFT_GRID_CUBE ? 3 : 2));
    if (wrap != 0)
        weft_pack_word(packer, model, "wrap", wraps[wrap]);
}

static void pack_mask(const weft_packer *packer, cJSON *model) {
    const weft_topology *topology = packer->design->topology;
    size_t count = weft_topology_cell_count(topology);
    weft_cell first_hole = 0;
    while (first_hole < count && !weft_topology_is_hole(topology, first_hole))
        first_hole++;
    uint32_t *cells = first_hole < count ? WEFT_NEW(packer->pool, uint32_t, count) : NULL;
    if (!cells)
        return;
    for (weft_cell cell = 0; cell < count; cell++)
        cells[cell] = !weft_topology_is_hole(topology, cell);
    weft_pack_cells(packer, weft_pack_add(packer, model, "mask", cJSON_CreateObject()), cells,
                    weft_topology_size(topology));
}

static void pack_rules(const weft_packer *whole, cJSON *object, size_t layer, const cJSON *source) {
    weft_design view = weft_layer_view(whole->design, layer);
    weft_packer packer = {whole->pool, &view, whole->grid, source};
    weft_pack_tiles(&packer, object);
    weft_pack_samples(&packer, object);
    weft_pack_pairs(&packer, object);
    weft_pack_copy(&packer, object, "colors");
}

static void pack_layer(const weft_packer *whole, cJSON *entry, size_t layer, const cJSON *source) {
    const weft_rules *rules = whole->design->rules;
    const char *empty =
        weft_rules_tile_name(weft_rules_layer(rules, layer), weft_rules_layer_empty(rules, layer));
    weft_packer own = *whole;
    own.source = source;
    for (weft_names key = WEFT_NAMES("name", "description", "on", "hides"); *key; key++)
        weft_pack_copy(&own, entry, *key);
    weft_pack_add(whole, entry, "empty", empty ? cJSON_CreateString(empty) : cJSON_CreateFalse());
    pack_rules(whole, entry, layer, source);
}

static void pack_layers(const weft_packer *packer, cJSON *model) {
    size_t count = packer->design->stacked.count;
    cJSON *list = count > 0 ? weft_pack_add(packer, model, "layers", cJSON_CreateArray()) : NULL;
    for (size_t layer = 1; layer < count; layer++)
        pack_layer(packer, weft_pack_add(packer, list, NULL, cJSON_CreateObject()), layer,
                   cJSON_GetArrayItem(weft_json_get(packer->source, "layers"), (int)layer - 1));
}

static weft_text pack(const weft_packer *packer) {
    cJSON *model = cJSON_CreateObject();
    weft_pack_number(packer, model, "weft", 1);
    weft_pack_copy(packer, model, "description");
    pack_shape(packer, model);
    pack_mask(packer, model);
    pack_rules(packer, model, 0, packer->source);
    pack_layers(packer, model);
    weft_pack_constraints(packer, model);
    weft_text text =
        weft_pool_error(packer->pool) ? (weft_text){0} : weft_pack_print(packer, model);
    cJSON_Delete(model);
    return text;
}

// A source can hold what a model may not, such as a larger weight. That is better found now than
// by the game.
static bool loads_again(weft_text text, const weft_allocator *allocator, weft_error *error) {
    weft_design *again = weft_design_parse(text.bytes, text.size, NULL, allocator, error);
    bool loaded = again != NULL;
    weft_design_free(again);
    return loaded || weft_error_prefix(error, "as a packed model");
}

const char *weft_pack_design(const weft_design *design, weft_error *error) {
    const weft_allocator *allocator = weft_pool_allocator(design->pool);
    weft_json source;
    weft_text text = {0};
    if (weft_json_open(&source, design->text.bytes ? design->text : (weft_text){"{}", 2},
                       allocator))
        text =
            pack(&(weft_packer){source.pool, design, weft_rules_grid(design->rules), source.root});
    if (source.pool && weft_json_ok(&source))
        text.bytes = weft_copy(design->pool, text.bytes, text.size + 1, 1);
    bool packed = weft_json_close(&source, error) && weft_pool_ok(design->pool, error) &&
                  loads_again(text, allocator, error);
    return packed ? text.bytes : NULL;
}
