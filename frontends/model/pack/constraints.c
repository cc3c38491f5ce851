// The constraints of a packed model: the source's, with what they read from files written out, and
// then those of the shorthands.
#include <weft/bits.h>

#include "../design/spelling.h"
#include "packer.h"

static void pack_set(const weft_packer *packer, cJSON *list, const uint64_t *set, size_t words) {
    const weft_rules *rules = packer->design->rules;
    WEFT_EACH_BIT (index, set, words) {
        weft_pose pose = weft_rules_pose(rules, index);
        cJSON *entry = weft_pack_add(packer, list, NULL, cJSON_CreateObject());
        weft_pack_word(packer, entry, "name", weft_rules_tile_name(rules, pose.tile));
        weft_pack_turns(packer, entry, pose);
    }
}

static void pack_paint(const weft_packer *packer, cJSON *list, const weft_paint_def *def) {
    size_t words = weft_bits_words(weft_rules_pose_count(packer->design->rules));
    cJSON *entry = weft_pack_add(packer, list, NULL, cJSON_CreateObject());
    weft_pack_word(packer, entry, "type", "paint");
    cJSON *palette = weft_pack_add(packer, entry, "palette", cJSON_CreateArray());
    for (size_t k = 0; k < def->set_count; k++)
        pack_set(packer, weft_pack_add(packer, palette, NULL, cJSON_CreateArray()),
                 def->sets + k * words, words);
    weft_pack_cells(packer, entry, def->cells, weft_topology_size(packer->design->topology));
}

static void pack_weights(const weft_packer *packer, cJSON *list, const cJSON *item,
                         const weft_weights_def *def) {
    cJSON *entry = weft_pack_add(packer, list, NULL, cJSON_Duplicate(item, true));
    for (weft_names key = WEFT_NAMES("image", "black", "white", "factors"); *key; key++)
        cJSON_DeleteItemFromObjectCaseSensitive(entry, *key);
    weft_pack_factors(packer, entry, def);
}

static bool has_type(const cJSON *item, const char *type) {
    return weft_same_word(weft_json_get(item, "type")->valuestring, type);
}

void weft_pack_constraints(const weft_packer *packer, cJSON *model) {
    const weft_recording *recording = packer->recording;
    const cJSON *own = weft_json_get(packer->source, "constraints");
    if (!own && recording->paints.count == 0 && !recording->connected)
        return;
    cJSON *list = weft_pack_add(packer, model, "constraints", cJSON_CreateArray());
    size_t paints = 0, weights = 0;
    for (const cJSON *item = own ? own->child : NULL; item; item = item->next) {
        if (has_type(item, "classes") || has_type(item, "paint"))
            pack_paint(packer, list, &recording->paints.items[paints++]);
        else if (has_type(item, "weights"))
            pack_weights(packer, list, item, &recording->weights.items[weights++]);
        else
            weft_pack_add(packer, list, NULL, cJSON_Duplicate(item, true));
    }
    while (paints < recording->paints.count)
        pack_paint(packer, list, &recording->paints.items[paints++]);
    if (recording->connected) {
        cJSON *entry = weft_pack_add(packer, list, NULL, cJSON_CreateObject());
        weft_pack_word(packer, entry, "type", "connected");
        weft_pack_names(packer, entry, "tiles", recording->connected);
    }
}
