// The jobs of a classic samples.xml.
#include "../formats/formats.h"
#include "generator.h"
#include "reply.h"

struct weft_job_list {
    weft_handle handle;
    weft_batch *batch;
};

weft_job_list *weft_job_list_load(const weft_context *context, const char *path,
                                  weft_error *error) {
    weft_job_list *list =
        weft_given(path, "path", error) ? weft_handle_new(context, sizeof *list, error) : NULL;
    if (!list)
        return NULL;
    weft_file_system files = weft_files_of(&list->handle);
    list->batch = weft_batch_load_from(&files, path, &list->handle.context.allocator, error);
    if (list->batch)
        return list;
    weft_job_list_free(list);
    return NULL;
}

void weft_job_list_free(weft_job_list *list) {
    if (!list)
        return;
    weft_batch_free(list->batch);
    weft_pool_free(list->handle.pool);
}

size_t weft_job_list_count(const weft_job_list *list) {
    return list ? weft_batch_count(list->batch) : 0;
}

static bool has_job(const weft_job_list *list, size_t index, weft_error *error) {
    return weft_given(list, "job list", error) &&
           weft_has_index(index, weft_job_list_count(list), "job", error);
}

char *weft_job_list_describe(const weft_job_list *list, size_t index, weft_error *error) {
    weft_reply reply;
    if (!has_job(list, index, error) || !weft_reply_open(&reply, &list->handle, error))
        return NULL;
    const weft_job *job = weft_batch_job(list->batch, index);
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_text(&reply, "name", job->name);
    weft_reply_flag(&reply, "tiled", job->tiled);
    weft_reply_count(&reply, "maps", job->maps);
    weft_reply_begin(&reply, "search", '{');
    weft_reply_text(&reply, "order", weft_order_word(job->order));
    if (job->limit != WEFT_UNLIMITED)
        weft_reply_count(&reply, "decision_limit", job->limit);
    weft_reply_end(&reply, '}');
    weft_reply_begin(&reply, "write", '{');
    weft_reply_flag(&reply, "black_background", job->black_background);
    weft_reply_end(&reply, '}');
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

weft_generator *weft_job_list_generator(const weft_job_list *list, size_t index,
                                        const char *options, weft_error *error) {
    weft_loading loading;
    if (!has_job(list, index, error) ||
        !weft_loading_open(&loading, &list->handle.context, options, error))
        return NULL;
    weft_design *design =
        weft_batch_design_from(&loading.files, list->batch, index, &loading.overrides, error);
    return weft_loading_close(&loading, design, error);
}
