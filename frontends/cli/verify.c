// weft verify: whether a map obeys a model.

#include <weft/painting.h>

#include "attempt.h"
#include "run.h"

static void print_fault(const weft_map *map, weft_fault fault) {
    printf("faulty%s", place_of(map, fault.cell).text);
    if (fault.constraint != WEFT_NONE)
        printf(": it breaks %s", weft_model_label(weft_map_model(map), fault.constraint));
    if (fault.reason)
        printf(": %s", fault.reason);
    putchar('\n');
}

static exit_status judge(struct run *run, const weft_design *design,
                         const weft_painting *painting) {
    const weft_map *map = weft_design_map(design);
    weft_error error;
    weft_fault fault;
    uint32_t *poses =
        WEFT_NEW(run->pool, uint32_t, weft_topology_cell_count(weft_map_topology(map)));
    if (!weft_pool_ok(run->pool, &error) || !weft_painting_poses(painting, design, poses, &error))
        return run_fail(run, &error);
    weft_outcome outcome = weft_map_verify(map, poses, &fault, &error);
    if (outcome == WEFT_FAILED)
        return run_fail(run, &error);
    if (outcome == WEFT_SOLVED)
        puts("sound");
    else
        print_fault(map, fault);
    return outcome == WEFT_SOLVED ? STATUS_SOLVED : STATUS_IMPOSSIBLE;
}

exit_status command_verify(struct run *run) {
    weft_error error;
    weft_painting *painting = weft_painting_load(run->settings.second_input, NULL, &error);
    if (!painting)
        return run_fail(run, &error);
    weft_overrides overrides = run->settings.overrides;
    overrides.verifying = true;
    overrides.verified = painting;
    if (overrides.size.x == 0)
        overrides.size = weft_painting_size(painting);
    weft_design *design = weft_design_load(run->settings.input, &overrides, NULL, &error);
    exit_status status = design ? judge(run, design, painting) : run_fail(run, &error);
    weft_design_free(design);
    weft_painting_free(painting);
    return status;
}
