// Why a wave has no map: the constraints that clash, or the places where its search got stuck.
#include <inttypes.h>

#include "wave.h"

enum { MOST_NAMED = 12 };

// Returns NULL, and says why in `refusal`, if there is none to be had.
static const weft_clash *find_clash(const weft_wave *wave, weft_marks *marks, weft_pool *pool,
                                    weft_error *refusal) {
    const weft_clash *clash = weft_wave_clash(wave, refusal);
    if (!clash && refusal->status == WEFT_ERROR_MEMORY)
        weft_pool_fail(pool, refusal->status, "%s", refusal->message);
    weft_marks_add(marks, clash ? clash->fault.cell : weft_wave_fault(wave).cell);
    for (size_t k = 0; clash && k < clash->count; k++)
        weft_marks_add(marks, clash->members[k].cell);
    return clash;
}

bool weft_wave_marks(const weft_wave *wave, weft_marks *marks, weft_pool *pool) {
    weft_error refusal;
    if (wave->search.state == WEFT_STATE_IMPOSSIBLE)
        find_clash(wave, marks, pool, &refusal);
    else if (wave->search.state == WEFT_STATE_GAVE_UP)
        weft_find_stuck(&wave->sample, wave->generator->topology, marks);
    return !weft_pool_error(pool);
}

static void tell_clash(weft_reply *reply, const weft_wave *wave, const weft_clash *clash) {
    const weft_topology *topology = wave->generator->topology;
    if (clash->count == 0) {
        weft_reply_text(
            reply, NULL,
            "the tiles cannot fill this map, whatever its constraints; weft check may say why");
        return;
    }
    weft_reply_sentence(reply, NULL, "%s%s%s:",
                        clash->count == 1 ? "this cannot hold with the tiles"
                                          : "these cannot hold together",
                        clash->fault.cell == WEFT_NONE ? "" : ", and the clash shows",
                        weft_at_cell(topology, clash->fault.cell).text);
    for (size_t k = 0; k < WEFT_MIN(clash->count, MOST_NAMED); k++)
        weft_reply_sentence(reply, NULL, "  %s%s",
                            weft_wave_label(wave, clash->members[k].constraint),
                            weft_at_cell(topology, clash->members[k].cell).text);
    if (clash->count > MOST_NAMED)
        weft_reply_sentence(reply, NULL, "  and %zu more", clash->count - MOST_NAMED);
    if (!clash->minimal)
        weft_reply_text(reply, NULL,
                        "this set may not be minimal: the search for a smaller one was cut short");
    else
        weft_reply_text(reply, NULL,
                        clash->count == 1 ? "it is needed for the clash"
                                          : "each is needed for the clash: the set is minimal");
}

static void add_clash(weft_reply *reply, const weft_wave *wave, const weft_clash *clash) {
    const weft_topology *topology = wave->generator->topology;
    weft_reply_begin(reply, "clash", '{');
    weft_reply_begin(reply, "members", '[');
    for (size_t k = 0; k < clash->count; k++) {
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "constraint", weft_wave_label(wave, clash->members[k].constraint));
        weft_reply_cell(reply, "cell", topology, clash->members[k].cell);
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
    weft_reply_flag(reply, "minimal", clash->minimal);
    weft_reply_cell(reply, "cell", topology, clash->fault.cell);
    weft_reply_end(reply, '}');
}

static void explain_impossible(weft_reply *reply, const weft_wave *wave, weft_marks *marks) {
    const char *conflict = weft_conflict_sentence(wave, reply->pool);
    bool searched = weft_solver_stats(wave->search.solver).decisions > 0;
    weft_reply_sentence(reply, "message", "impossible: %s%s",
                        searched ? "every choice fails; after the last, " : "",
                        conflict ? conflict : "");
    weft_error refusal;
    const weft_clash *clash = find_clash(wave, marks, reply->pool, &refusal);
    weft_reply_begin(reply, "details", '[');
    if (clash)
        tell_clash(reply, wave, clash);
    else
        weft_reply_sentence(reply, NULL, "cannot narrow the cause down: %s", refusal.message);
    weft_reply_end(reply, ']');
    if (clash)
        add_clash(reply, wave, clash);
}

static void tell_stuck(weft_reply *reply, const weft_wave *wave, const weft_stuck *stuck) {
    size_t sampled = wave->sample.count;
    const char *reason = stuck->usual.reason;
    if (stuck->usual.constraint != WEFT_NONE)
        weft_reply_sentence(reply, NULL, "%zu of %zu sampled conflicts were in %s%s%s",
                            stuck->usual_count, sampled,
                            weft_wave_label(wave, stuck->usual.constraint), reason ? ": " : "",
                            reason ? reason : "");
    for (size_t k = 0; k < stuck->cluster_count; k++)
        weft_reply_sentence(reply, NULL, "%zu of %zu clustered%s, within %d cells",
                            stuck->clusters[k].count, sampled,
                            weft_at_cell(wave->generator->topology, stuck->clusters[k].centre).text,
                            WEFT_CLUSTER_RADIUS);
    const char *tiles =
        stuck->cluster_count > 0
            ? weft_surroundings_sentence(wave, stuck->clusters[0].centre, reply->pool)
            : NULL;
    if (tiles)
        weft_reply_sentence(reply, NULL, "when it stopped, the tiles there were %s", tiles);
}

static void add_stuck(weft_reply *reply, const weft_wave *wave, const weft_stuck *stuck) {
    weft_reply_begin(reply, "stuck", '{');
    weft_reply_count(reply, "sampled", wave->sample.count);
    weft_reply_text(reply, "constraint", weft_wave_label(wave, stuck->usual.constraint));
    weft_reply_count(reply, "conflicts", stuck->usual_count);
    weft_reply_begin(reply, "places", '[');
    for (size_t k = 0; k < stuck->cluster_count; k++) {
        weft_reply_begin(reply, NULL, '{');
        weft_reply_cell(reply, "cell", wave->generator->topology, stuck->clusters[k].centre);
        weft_reply_count(reply, "conflicts", stuck->clusters[k].count);
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
    weft_reply_end(reply, '}');
}

static void tell_near_miss(weft_reply *reply, const weft_wave *wave, const weft_near_miss *miss) {
    weft_reply_sentence(reply, NULL, "a map was found that obeys everything but %s:",
                        miss->count == 1 ? "this" : "these");
    for (const weft_waived *each = miss->waived;
         each < miss->waived + WEFT_MIN(miss->count, MOST_NAMED); each++) {
        const char *label = weft_wave_label(wave, each->constraint);
        if (each->bound.key)
            weft_reply_sentence(reply, NULL, "  %s, which would hold with %s %" PRId64, label,
                                each->bound.key, each->bound.value);
        else
            weft_reply_sentence(reply, NULL, "  %s%s%s", label, each->reason ? ": " : "",
                                each->reason ? each->reason : "");
    }
    if (miss->count > MOST_NAMED)
        weft_reply_sentence(reply, NULL, "  and %zu more", miss->count - MOST_NAMED);
}

static void add_near_miss(weft_reply *reply, const weft_wave *wave, const weft_near_miss *miss) {
    weft_reply_begin(reply, "near_miss", '[');
    for (const weft_waived *each = miss->waived; each < miss->waived + miss->count; each++) {
        weft_reply_begin(reply, NULL, '{');
        weft_reply_text(reply, "constraint", weft_wave_label(wave, each->constraint));
        weft_reply_text(reply, "reason", each->reason);
        weft_reply_cell(reply, "cell", wave->generator->topology,
                        weft_map_cell(wave->generator->map, each->var));
        weft_reply_text(reply, "key", each->bound.key);
        if (each->bound.key)
            weft_reply_count(reply, "value", (uint64_t)each->bound.value);
        weft_reply_end(reply, '}');
    }
    weft_reply_end(reply, ']');
}

static void explain_giving_up(weft_reply *reply, const weft_wave *wave, weft_marks *marks) {
    weft_stats stats = weft_solver_stats(wave->search.solver);
    weft_stuck stuck = weft_find_stuck(&wave->sample, wave->generator->topology, marks);
    const weft_near_miss *miss = weft_wave_near_miss(wave, reply->pool);
    weft_reply_sentence(reply, "message",
                        "gave up %s, after %" PRIu64 " conflicts; a map may still exist",
                        weft_stop_phrase(stats.stop), stats.conflicts);
    weft_reply_text(reply, "limit", weft_stop_word(stats.stop));
    weft_reply_begin(reply, "details", '[');
    if (miss)
        tell_near_miss(reply, wave, miss);
    tell_stuck(reply, wave, &stuck);
    weft_reply_end(reply, ']');
    add_stuck(reply, wave, &stuck);
    if (miss)
        add_near_miss(reply, wave, miss);
}

void weft_add_explanation(weft_reply *reply, const char *key, const weft_wave *wave) {
    weft_marks marks = {0};
    weft_reply_begin(reply, key, '{');
    weft_reply_text(reply, "outcome", weft_state_word(wave->search.state));
    if (wave->search.state == WEFT_STATE_IMPOSSIBLE)
        explain_impossible(reply, wave, &marks);
    else
        explain_giving_up(reply, wave, &marks);
    weft_reply_begin(reply, "marks", '[');
    for (size_t k = 0; k < marks.count; k++)
        weft_reply_cell(reply, NULL, wave->generator->topology, marks.cells[k]);
    weft_reply_end(reply, ']');
    weft_add_conflict(reply, "conflict", wave);
    weft_reply_end(reply, '}');
}

char *weft_wave_explain(const weft_wave *wave, weft_error *error) {
    weft_reply reply;
    if (!weft_wave_ok(wave, error) || !weft_stepper_has_failed(&wave->search, error) ||
        !weft_reply_open(&reply, &wave->search.handle, error))
        return NULL;
    weft_add_explanation(&reply, NULL, wave);
    return weft_reply_close(&reply, error);
}
