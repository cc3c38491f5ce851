// weft check: what is wrong or odd in a set of rules.
#include <inttypes.h>

#include "outputs.h"

static bool write_sheet(struct run *run, const weft_generator *generator, const char *path,
                        weft_error *error) {
    if (!has_format(path, "png"))
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s: the sheet of poses is a .png file",
                              path);
    weft_output *disk = output_spares_inputs(run, generator, path, error)
                            ? weft_output_to_disk(run->context, error)
                            : NULL;
    bool written = disk && weft_generator_write_poses(generator, disk, path, error) &&
                   weft_output_commit(disk, error);
    weft_output_free(disk);
    return written;
}

static void print_report(struct run *run, const cJSON *report) {
    const cJSON *findings = json_get(report, "findings"),
                *contradiction = json_get(report, "contradiction");
    for (const cJSON *finding = findings->child; finding; finding = finding->next)
        printf("%s: %s\n  fix: %s\n", json_flag(finding, "fault") ? "fault" : "warning",
               json_text(finding, "message"), json_text(finding, "remedy"));
    if (contradiction) {
        printf("fault: %s\n", json_text(contradiction, "message"));
        fflush(stdout);
        run_say_details(run, contradiction);
    }
    printf(
        "%s (tiles: %" PRIu64 ", poses: %" PRIu64 ", faults: %" PRIu64 ", warnings: %" PRIu64 ")\n",
        json_flag(report, "sound") ? "sound" : "faulty", json_count(report, "tiles"),
        json_count(report, "poses"), json_count(report, "faults"), json_count(report, "warnings"));
}

static exit_status check(struct run *run, const weft_generator *generator) {
    weft_error error;
    for (size_t k = 0; k < run->settings.outputs.count; k++)
        if (!write_sheet(run, generator, run->settings.outputs.items[k], &error))
            return run_fail(run, &error);
    cJSON *report = json_take(weft_generator_check(generator, &error), &error);
    if (!report)
        return run_fail(run, &error);
    print_report(run, report);
    bool sound = json_flag(report, "sound");
    cJSON_Delete(report);
    return sound ? STATUS_SOLVED : STATUS_IMPOSSIBLE;
}

exit_status command_check(struct run *run) {
    weft_error error;
    weft_generator *generator = run_load(run, &error);
    exit_status status = generator ? check(run, generator) : run_fail(run, &error);
    weft_generator_free(generator);
    return status;
}
