// Judging a finished map.
#include "generator.h"
#include "reply.h"

static void add_fault(weft_reply *reply, const weft_generator *generator, weft_fault fault) {
    const char *label = fault.constraint == WEFT_NONE
                            ? NULL
                            : weft_model_label(weft_map_model(generator->map), fault.constraint);
    weft_reply_sentence(reply, "message", "faulty%s%s%s%s%s",
                        weft_at_cell(generator->topology, fault.cell).text,
                        label ? ": it breaks " : "", label ? label : "", fault.reason ? ": " : "",
                        fault.reason ? fault.reason : "");
    weft_reply_cell(reply, "cell", generator->topology, fault.cell);
    weft_reply_text(reply, "constraint", label);
    weft_reply_text(reply, "reason", fault.reason);
}

char *weft_generator_verify(const weft_generator *generator, const uint32_t *cells, size_t count,
                            weft_error *error) {
    if (!weft_given(generator, "generator", error) || !weft_given(cells, "map", error))
        return NULL;
    if (count != weft_generator_cell_count(generator)) {
        weft_error_set(error, WEFT_ERROR_INPUT, "the map has %zu cells, and the model %zu", count,
                       weft_generator_cell_count(generator));
        return NULL;
    }
    weft_fault fault;
    weft_reply reply;
    weft_interrupt interrupt = weft_handle_interrupt(&generator->handle);
    weft_outcome outcome = weft_map_verify_until(generator->map, cells, &fault, &interrupt, error);
    if (outcome == WEFT_FAILED || !weft_reply_open(&reply, &generator->handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_flag(&reply, "sound", outcome == WEFT_SOLVED);
    if (outcome == WEFT_SOLVED)
        weft_reply_text(&reply, "message", "sound");
    else
        add_fault(&reply, generator, fault);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}
