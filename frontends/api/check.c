// Checking a generator's rules, and drawing the sheet of its poses.
#include <weft/check.h>

#include "../formats/png/pngs.h"
#include "output.h"
#include "wave.h"

// Returns how many are faults.
static size_t add_findings(weft_reply *reply, const weft_rules *rules, const weft_report *report) {
    size_t faults = 0;
    weft_reply_begin(reply, "findings", '[');
    for (size_t k = 0; k < report->count; k++) {
        const weft_finding *finding = report->findings[k];
        weft_reply_begin(reply, NULL, '{');
        weft_reply_flag(reply, "fault", finding->is_fault);
        weft_reply_text(reply, "tile", weft_rules_tile_name(rules, finding->tile));
        weft_reply_text(reply, "message", finding->message);
        weft_reply_text(reply, "remedy", finding->remedy);
        weft_reply_end(reply, '}');
        faults += finding->is_fault;
    }
    weft_reply_end(reply, ']');
    return faults;
}

static char *sum_up(const weft_report *report, const weft_wave *wave, weft_error *error) {
    const weft_rules *rules = wave->generator->rules;
    weft_reply reply;
    if (!weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    size_t faults = add_findings(&reply, rules, report), warnings = report->count - faults;
    if (wave->search.state == WEFT_STATE_IMPOSSIBLE) {
        weft_add_explanation(&reply, "contradiction", wave);
        faults++;
    }
    weft_reply_flag(&reply, "sound", faults == 0);
    weft_reply_count(&reply, "tiles", weft_rules_tile_count(rules));
    weft_reply_count(&reply, "poses", weft_rules_pose_count(rules));
    weft_reply_count(&reply, "faults", faults);
    weft_reply_count(&reply, "warnings", warnings);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

static bool note_interrupt(void *user) {
    weft_wave *wave = user;
    if (weft_handle_interrupted(&wave->search.handle))
        weft_wave_cancel(wave);
    return false;
}

// An interrupt cancels the wave, since it would otherwise look like the end of the propagation.
static bool propagate_fully(weft_wave *wave, weft_error *error) {
    weft_solver_set_interrupt(wave->search.solver, &(weft_interrupt){note_interrupt, wave});
    weft_state state = weft_wave_propagate(wave, error);
    if (state == WEFT_STATE_GAVE_UP)
        return weft_error_set(error, WEFT_ERROR_LIMIT, "interrupted");
    return state != WEFT_STATE_FAILED;
}

char *weft_generator_check(const weft_generator *generator, weft_error *error) {
    if (!weft_given(generator, "generator", error))
        return NULL;
    weft_interrupt interrupt = weft_handle_interrupt(&generator->handle);
    weft_report *report = weft_design_check_until(generator->design, &interrupt, error);
    weft_wave *wave = report ? weft_wave_new(generator, 0, NULL, error) : NULL;
    char *text = wave && propagate_fully(wave, error) ? sum_up(report, wave, error) : NULL;
    weft_wave_free(wave);
    weft_report_free(report);
    return text;
}

bool weft_generator_write_poses(const weft_generator *generator, weft_output *output,
                                const char *name, weft_error *error) {
    if (!weft_given(generator, "generator", error))
        return false;
    weft_image *sheet = weft_design_draw_poses(generator->design, error);
    weft_pool *scratch = sheet ? weft_handle_scratch(&generator->handle, error) : NULL;
    weft_sink sink;
    bool written = scratch && weft_output_start(output, name, &sink, error);
    if (written) {
        weft_encode_png(&sink, sheet, scratch);
        written = weft_output_finish(output, name, weft_pool_ok(scratch, error), error);
    }
    weft_pool_free(scratch);
    weft_image_free(sheet);
    return written;
}
