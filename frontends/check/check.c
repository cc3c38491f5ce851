// Runs the checks of a design, and gathers their findings.
#include <string.h>

#include "../model/design/stacking.h"
#include "checker.h"

enum { MOST_WORDS = 6 };

void weft_add_finding(weft_checker *checker, weft_finding finding) {
    (void)WEFT_PUSH(checker->pool, checker->findings, finding);
}

bool weft_has_finding(const weft_checker *checker, weft_finding_kind kind, weft_tile tile) {
    for (size_t k = checker->findings.count; k-- > 0;)
        if (checker->findings.items[k].kind == kind && checker->findings.items[k].tile == tile)
            return true;
    return false;
}

const char *weft_pose_label(weft_pool *pool, const weft_rules *rules, uint32_t pose) {
    weft_pose lying = weft_rules_pose(rules, pose);
    const char *label = weft_name_pose(pool, weft_rules_tile_name(rules, lying.tile),
                                       weft_rules_grid(rules), lying);
    return label ? label : "";
}

const weft_look *weft_look_of_tile(const weft_checker *checker, weft_tile tile) {
    return &checker->design->looks[weft_rules_find_pose(checker->rules, (weft_pose){.tile = tile})];
}

const char *weft_socket_text(weft_pool *pool, weft_names words, bool reversed) {
    size_t count = 0;
    while (words[count])
        count++;
    const char *text = "";
    for (size_t k = 0; text && k < WEFT_MIN(count, MOST_WORDS + 1); k++)
        text = weft_print_text(pool, "%s%s%s", text, k ? " " : "",
                               k == MOST_WORDS ? "..." : words[reversed ? count - 1 - k : k]);
    return text ? text : "";
}

static bool fits_everything(const weft_checker *checker) {
    for (uint32_t side = 0; side < checker->side_count; side++)
        for (uint32_t pose = 0; pose < checker->pose_count; pose++)
            for (uint32_t other = 0; other < checker->pose_count; other++)
                if (!weft_rules_fit(checker->rules, pose, side, other))
                    return false;
    return true;
}

static bool has_every_pattern(const weft_checker *checker, uint32_t size) {
    const weft_rules *rules = checker->rules;
    size_t tiles = 0, patterns = 0;
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        tiles += weft_rules_tile_base(rules, tile) == tile;
    for (uint32_t value = 0; value < weft_rules_value_count(rules); value++) {
        weft_tile tile = weft_rules_pose(rules, weft_rules_value_pose(rules, value)).tile;
        patterns += weft_rules_tile_base(rules, tile) == tile;
    }
    size_t possible = 1;
    for (uint32_t cell = 0;
         cell < size * size * (checker->grid == WEFT_GRID_CUBE ? size : 1) && possible <= patterns;
         cell++)
        possible *= tiles;
    return patterns >= possible;
}

static void check_strength(weft_checker *checker) {
    uint32_t size = weft_rules_pattern_size(checker->rules);
    if (checker->pose_count < 2 ||
        !(size ? has_every_pattern(checker, size) : fits_everything(checker)))
        return;
    const char *remedy =
        "give tiles that should not meet different sockets, or \"forbid\" the pair";
    if (checker->from_sample)
        remedy = weft_grid_is_hex(checker->grid)
                     ? "paint a sample in which some tiles never meet"
                     : WEFT_SAY(checker, "learn larger patterns, as with --pattern %u",
                                WEFT_MAX(size + 1, 2));
    weft_add_finding(checker,
                     (weft_finding){WEFT_FINDING_NO_RULES, false, WEFT_NONE,
                                    "the rules forbid nothing, so a map will be noise", remedy});
}

// The first stack that has a tile of a layer, or WEFT_NONE.
static weft_tile stack_with(const weft_rules *rules, size_t layer, weft_tile tile) {
    const weft_rules *own = weft_rules_layer(rules, layer);
    for (uint32_t pose = 0; tile != WEFT_NONE && pose < weft_rules_pose_count(rules); pose++)
        if (weft_rules_pose(own, weft_rules_layer_pose(rules, pose, layer)).tile == tile)
            return weft_rules_pose(rules, pose).tile;
    return WEFT_NONE;
}

// A layer that lies over another may well be a plain scattering, with no rules.
static void check_layer(weft_checker *whole, size_t layer) {
    const weft_rules *stacked = whole->design->rules;
    weft_design design = weft_layer_view(whole->design, layer);
    weft_checker checker = {.pool = whole->pool,
                            .design = &design,
                            .interrupt = whole->interrupt,
                            .rules = design.rules,
                            .grid = weft_rules_grid(design.rules),
                            .pose_count = (uint32_t)weft_rules_pose_count(design.rules),
                            .side_count = weft_rules_side_count(design.rules),
                            .from_sample = design.from_sample};
    weft_check_partners(&checker);
    weft_check_reach(&checker);
    weft_check_corners(&checker);
    weft_check_art(&checker);
    weft_check_sample(&checker);
    weft_check_cutting(&checker);
    weft_check_sheet(&checker);
    if (layer == 0)
        check_strength(&checker);
    for (size_t k = 0; k < checker.findings.count; k++) {
        weft_finding finding = checker.findings.items[k];
        if (layer > 0) {
            finding.tile = stack_with(stacked, layer, finding.tile);
            finding.message =
                WEFT_SAY(whole, "layer \"%s\": %s", weft_rules_layer_name(stacked, layer),
                         finding.message ? finding.message : "");
        }
        weft_add_finding(whole, finding);
    }
}

static void make_report(weft_checker *checker) {
    const weft_finding **findings =
        WEFT_NEW(checker->pool, const weft_finding *, checker->findings.count);
    for (size_t k = 0; findings && k < checker->findings.count; k++)
        findings[k] = &checker->findings.items[k];
    checker->report = (weft_report){findings, checker->findings.count};
}

weft_report *weft_design_check(const weft_design *design, weft_error *error) {
    return weft_design_check_until(design, NULL, error);
}

weft_report *weft_design_check_until(const weft_design *design, const weft_interrupt *interrupt,
                                     weft_error *error) {
    weft_pool *pool = weft_pool_new(weft_pool_allocator(design->pool));
    weft_checker *checker = pool ? WEFT_NEW(pool, weft_checker, 1) : NULL;
    if (checker) {
        *checker = (weft_checker){.pool = pool, .design = design, .interrupt = interrupt};
        for (size_t layer = 0; layer < weft_rules_layer_count(design->rules); layer++)
            check_layer(checker, layer);
        make_report(checker);
    }
    if (weft_pool_ok(pool, error) && checker)
        return &checker->report;
    weft_pool_free(pool);
    return NULL;
}

void weft_report_free(weft_report *report) {
    if (report)
        weft_pool_free(((weft_checker *)report)->pool);
}
