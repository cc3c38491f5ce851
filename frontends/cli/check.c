// weft check: what is wrong or odd in a set of rules.
#include <weft/check.h>

#include "failure.h"
#include "outputs.h"
#include "run.h"

static bool write_sheet(const weft_design *design, const char *path, weft_error *error) {
    weft_image *sheet = weft_design_draw_poses(design, error);
    weft_files *files = sheet ? weft_files_new(NULL, error) : NULL;
    FILE *stream = files ? weft_files_open(files, path, error) : NULL;
    bool written =
        stream &&
        (weft_write_image(stream, sheet, error) || weft_error_prefix(error, "%s", path)) &&
        weft_files_commit(files, error);
    weft_files_free(files);
    weft_image_free(sheet);
    return written;
}

static bool write_sheets(const struct settings *settings, const weft_design *design,
                         weft_error *error) {
    for (size_t k = 0; k < settings->outputs.count; k++) {
        struct output sheet = {.name = settings->outputs.items[k]};
        struct outputs outputs = {.list = {&sheet, 1, 1}, .input = settings->input};
        if (!weft_format_of_path(sheet.name, &sheet.format, NULL) ||
            sheet.format != WEFT_FORMAT_PNG)
            return weft_error_set(error, WEFT_ERROR_INPUT, "%s: the sheet of poses is a .png file",
                                  sheet.name);
        if (!outputs_check_seed(&outputs, design, 0, error) ||
            !write_sheet(design, sheet.name, error))
            return false;
    }
    return true;
}

// Returns how many are faults.
static size_t print_findings(const weft_report *report) {
    size_t faults = 0;
    for (size_t k = 0; k < report->count; k++) {
        const weft_finding *finding = report->findings[k];
        printf("%s: %s\n  fix: %s\n", finding->is_fault ? "fault" : "warning", finding->message,
               finding->remedy);
        faults += finding->is_fault;
    }
    return faults;
}

// Looks for a contradiction before the first choice.
static weft_outcome check_constraints(struct run *run, const weft_map *map, weft_error *error) {
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, error);
    struct attempt attempt = {.outcome = solver ? weft_solver_propagate(solver) : WEFT_FAILED};
    if (solver && attempt.outcome == WEFT_FAILED)
        *error = *weft_solver_error(solver);
    if (attempt.outcome == WEFT_IMPOSSIBLE) {
        char reason[500];
        attempt.stats = weft_solver_stats(solver);
        attempt_explain(&attempt, map, reason, sizeof reason);
        printf("fault: %s\n", reason);
        fflush(stdout);
        explain_impossible(&(struct trouble){0}, map, &run->console);
    }
    weft_solver_free(solver);
    return attempt.outcome;
}

static exit_status check(struct run *run, const weft_design *design) {
    weft_error error;
    weft_report *report =
        write_sheets(&run->settings, design, &error) ? weft_design_check(design, &error) : NULL;
    if (!report)
        return run_fail(run, &error);
    size_t faults = print_findings(report), warnings = report->count - faults;
    weft_report_free(report);
    weft_outcome outcome = check_constraints(run, weft_design_map(design), &error);
    if (outcome == WEFT_FAILED)
        return run_fail(run, &error);
    faults += outcome == WEFT_IMPOSSIBLE;
    const weft_rules *rules = weft_design_rules(design);
    printf("%s (tiles: %zu, poses: %zu, faults: %zu, warnings: %zu)\n", faults ? "faulty" : "sound",
           weft_rules_tile_count(rules), weft_rules_pose_count(rules), faults, warnings);
    return faults ? STATUS_IMPOSSIBLE : STATUS_SOLVED;
}

exit_status command_check(struct run *run) {
    weft_error error;
    weft_design *design =
        weft_design_load(run->settings.input, &run->settings.overrides, NULL, &error);
    exit_status status = design ? check(run, design) : run_fail(run, &error);
    weft_design_free(design);
    return status;
}
