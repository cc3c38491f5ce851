// A tree has two more leaves than forks. If no value is a dead end, the only leaves are where open
// sides face the outside, and a search that draws forks by their weight soon has more branches than
// it can end. So their odds are cut to what the outside can take.
#include "graph.h"

// Propagation makes forks too, where branches meet.
enum { OUTLETS_PER_FORK = 8 };

typedef struct fork_rule {
    const graph *shape;
    uint64_t *forks;
    uint64_t outlets; // sides that lead nowhere
} fork_rule;

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const fork_rule *rule = call->data;
    if (weft_graph_site(rule->shape, var) == WEFT_NONE)
        return;
    uint64_t chance = (weft_odds_weight(odds, rule->forks) << 16) / weft_odds_weight(odds, NULL);
    uint64_t most = (rule->outlets << 16) / OUTLETS_PER_FORK / rule->shape->site_count + 1;
    if (chance > most && chance < 1 << 16)
        weft_odds_scale(odds, rule->forks, (uint32_t)(most * ((1 << 16) - chance) >> 16) + 1,
                        (uint32_t)chance);
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {.name = "no loops", .check = check, .bias = bias};

// Fills in the forks, and returns whether there are some but no dead ends.
static bool lacks_dead_ends(const graph *shape, uint64_t *forks) {
    uint64_t dead_ends = 0;
    for (size_t word = 0; word < shape->words; word++) {
        uint64_t once = 0, twice = 0;
        for (uint32_t side = 0; side < shape->side_count; side++) {
            uint64_t open = shape->open[0][side].yes[word];
            forks[word] |= twice & open;
            twice |= once & open;
            once |= open;
        }
        dead_ends |= once & ~twice;
    }
    return !dead_ends && weft_bits_count(forks, shape->words) > 0;
}

void weft_post_few_forks(weft_model *model, const graph *shape) {
    weft_pool *pool = weft_model_pool(model);
    fork_rule rule = {.shape = shape, .forks = WEFT_NEW(pool, uint64_t, shape->words)};
    if (!rule.forks || !lacks_dead_ends(shape, rule.forks))
        return;
    for (uint32_t site = 0; site < shape->site_count; site++)
        for (uint32_t side = 0; side < shape->side_count; side++)
            rule.outlets += links_at(shape, site)[side].back == WEFT_NONE;
    weft_post(model, &(weft_constraint_def){.propagator = &propagator,
                                            .data = weft_copy(pool, &rule, 1, sizeof rule),
                                            .vars = shape->vars,
                                            .count = shape->site_count,
                                            .first = shape->first,
                                            .wake = WEFT_WAKE_NEVER,
                                            .continues = true});
}
