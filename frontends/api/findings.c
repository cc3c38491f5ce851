// Searching for the cause of a wave's failure, for no longer than its caller will wait.
#include "deadline.h"
#include "wave.h"

typedef struct patience {
    const weft_solver *solver;
    weft_deadline deadline;
    bool lost;
} patience;

static patience patience_of(const weft_wave *wave) {
    return (patience){wave->search.solver, weft_deadline_to_explain(&wave->search), false};
}

static bool is_lost(void *user) {
    patience *left = user;
    left->lost = left->lost || weft_deadline_is_due(&left->deadline) ||
                 weft_solver_is_cancelled(left->solver);
    return left->lost;
}

// Keeping what was found out is no change to the wave.
static weft_findings *findings_of(const weft_wave *wave) {
    return &((weft_wave *)wave)->findings;
}

const weft_clash *weft_wave_clash(const weft_wave *wave, weft_error *error) {
    const weft_clash *known = atomic_load(&((weft_generator *)wave->generator)->clash);
    if (known || wave->findings.clash)
        return known ? known : wave->findings.clash;
    patience left = patience_of(wave);
    weft_clash *clash =
        weft_map_clash_until(wave->generator->map, 0, &(weft_interrupt){is_lost, &left}, error);
    if (left.lost)
        return findings_of(wave)->clash = clash;
    return weft_generator_keep_clash(wave->generator, clash);
}

const weft_near_miss *weft_wave_near_miss(const weft_wave *wave, weft_pool *pool) {
    if (wave->search.state != WEFT_STATE_GAVE_UP)
        return NULL;
    patience left = patience_of(wave);
    weft_error error;
    if (!wave->findings.near_miss)
        findings_of(wave)->near_miss = weft_map_near_miss(
            wave->generator->map, wave->search.solver, &(weft_interrupt){is_lost, &left}, &error);
    const weft_near_miss *found = wave->findings.near_miss;
    if (!found)
        weft_pool_fail(pool, error.status, "%s", error.message);
    return found && found->count > 0 ? found : NULL;
}

void weft_findings_clear(weft_findings *findings) {
    weft_clash_free(findings->clash);
    weft_near_miss_free(findings->near_miss);
    *findings = (weft_findings){0};
}
