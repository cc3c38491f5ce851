// The violation of the connected constraint is 0 just if it holds, however the values came about.
#include "../../csp/constraints/graph/graph.h"
#include "fixture.h"

enum { MOST_SITES = 24, SIDES = 4, VALUES = 8, LANES = 2, SEEDS = 60 };

// A random graph, and what became of the comparisons on it.
static struct {
    graph shape;
    weft_graph_link links[MOST_SITES][SIDES];
    uint64_t present[LANES], open[LANES][SIDES];
    uint64_t absent[LANES], shut[LANES][SIDES];
    uint32_t connected, split, wrong;
} trial;

// One violation is kept up to date, and the other is worked out anew each time.
typedef struct both_ways {
    void *kept, *fresh;
} both_ways;

// Sides are paired at random, so there are double edges and edges from a site to itself.
static void draw_links(weft_random *random, uint32_t sites) {
    for (uint32_t end = 0; end < sites * SIDES; end++)
        trial.links[end / SIDES][end % SIDES].back = WEFT_NONE;
    for (uint32_t end = 0; end < sites * SIDES; end++) {
        uint32_t other = (uint32_t)weft_random_below(random, (uint64_t)sites * SIDES);
        weft_graph_link *near = &trial.links[end / SIDES][end % SIDES];
        weft_graph_link *far = &trial.links[other / SIDES][other % SIDES];
        if (near == far || near->back != WEFT_NONE || far->back != WEFT_NONE)
            continue;
        *near = (weft_graph_link){other / SIDES - end / SIDES, other % SIDES};
        *far = (weft_graph_link){end / SIDES - other / SIDES, end % SIDES};
    }
}

// Value 0 is never present.
static void draw_values(weft_random *random, uint32_t lanes, bool by_sides) {
    for (uint32_t value = 1; value < VALUES; value++)
        for (uint32_t side = 0; side < SIDES; side++) {
            uint64_t lane = weft_random_below(random, 4 * lanes) == 0 ? lanes - 1 : 0;
            trial.present[lane] |= UINT64_C(1) << value;
            if (!by_sides || weft_random_below(random, 8) > 0)
                trial.open[lane][side] |= UINT64_C(1) << value;
        }
}

static void draw_graph(uint32_t seed) {
    weft_random random = {seed};
    uint32_t sites = 6 + seed % (MOST_SITES - 5), lanes = seed % 3 == 2 ? LANES : 1;
    memset(&trial, 0, sizeof trial);
    draw_links(&random, sites);
    draw_values(&random, lanes, seed % 3 > 0);
    trial.shape = (graph){.site_count = sites,
                          .node_count = sites * lanes,
                          .side_count = SIDES,
                          .lane_bits = lanes - 1,
                          .links = &trial.links[0][0],
                          .words = 1,
                          .by_sides = seed % 3 > 0};
    for (uint32_t lane = 0; lane < lanes; lane++) {
        trial.absent[lane] = ~trial.present[lane];
        trial.shape.present[lane] = (value_sets){&trial.present[lane], &trial.absent[lane]};
        for (uint32_t side = 0; side < SIDES; side++) {
            trial.shut[lane][side] = ~trial.open[lane][side];
            trial.shape.open[lane][side] =
                (value_sets){&trial.open[lane][side], &trial.shut[lane][side]};
        }
    }
}

static bool holds(const weft_store *store, uint32_t site, uint64_t values) {
    return values >> weft_min(store, site) & 1;
}

static uint64_t neighbours(const weft_store *store, uint32_t node) {
    uint32_t site = node / LANES;
    uint64_t found = 0;
    for (uint32_t exit = 0; exit < SIDES * LANES; exit++) {
        weft_graph_link link = trial.links[site][exit / LANES];
        if (link.back != WEFT_NONE && holds(store, site, trial.open[node % LANES][exit / LANES]) &&
            holds(store, site + link.offset, trial.open[exit % LANES][link.back]))
            found |= UINT64_C(1) << ((site + link.offset) * LANES + exit % LANES);
    }
    return found;
}

static bool is_connected(const weft_store *store) {
    uint64_t present = 0;
    for (uint32_t node = 0; node < trial.shape.site_count * LANES; node++)
        present |= (uint64_t)holds(store, node / LANES, trial.present[node % LANES]) << node;
    uint64_t reached = present & -present, done = 0;
    while (reached != done) {
        uint32_t node = (uint32_t)__builtin_ctzll(reached & ~done);
        done |= UINT64_C(1) << node;
        reached |= neighbours(store, node);
    }
    return reached == present;
}

static void *create(const weft_call *call) {
    both_ways *state = WEFT_NEW(weft_store_pool(call->store), both_ways, 1);
    *state =
        (both_ways){weft_connected_propagator.create(call), weft_connected_propagator.create(call)};
    return state;
}

// Its own cost rises now and then, so that some rounds are kept and others are taken back.
static int64_t compare(const weft_call *call) {
    const both_ways *state = call->state;
    weft_call kept = *call, fresh = *call;
    kept.state = state->kept;
    fresh.state = state->fresh;
    fresh.from_scratch = true;
    int64_t violation = weft_connected_propagator.violation(&kept);
    bool connected = is_connected(call->store);
    trial.connected += connected;
    trial.split += !connected;
    trial.wrong += violation < 0 || (violation == 0) != connected ||
                   violation != weft_connected_propagator.violation(&fresh);
    return 1 + (weft_min(call->store, 0) == 1);
}

static bool always(const weft_call *call) {
    (void)call;
    return true;
}

START_TEST(the_violation_follows_every_change) {
    static const weft_propagator comparer = {
        .name = "comparer", .check = always, .create = create, .cost = compare};
    uint32_t connected = 0, split = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        free_both();
        new_model();
        draw_graph(seed);
        weft_model_block(model, trial.shape.site_count, 0, VALUES - 1);
        weft_post(model,
                  &(weft_constraint_def){&comparer, &trial.shape, .count = trial.shape.site_count});
        weft_options options = {.seed = seed, .value_order = WEFT_VALUES_WEIGHTED};
        solver = weft_solver_new(model, &options, NULL);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        ck_assert_msg(trial.wrong == 0, "the violation is wrong on graph %u", seed);
        connected += trial.connected;
        split += trial.split;
    }
    ck_assert_uint_gt(connected, 1000);
    ck_assert_uint_gt(split, 1000);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_test(tests, the_violation_follows_every_change);
}
