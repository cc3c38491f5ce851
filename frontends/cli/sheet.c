// Gathering the maps of a series on one picture.
#include "sheet.h"

// A GIF among the other outputs has options that a sheet does not take.
static const char *sheet_options(struct run *run, weft_error *error) {
    cJSON *all = NULL;
    bool made = json_set_all(&all, run->settings.writing, error) &&
                json_set(&all, "costs", cJSON_CreateBool(run->settings.best > 0), error);
    cJSON_DeleteItemFromObjectCaseSensitive(all, "duration");
    cJSON_DeleteItemFromObjectCaseSensitive(all, "fps");
    const char *options = made ? json_print(run->pool, all, error) : NULL;
    cJSON_Delete(all);
    return options;
}

bool sheet_open(struct sheet *sheet, struct run *run, const weft_generator *generator,
                uint32_t maps, weft_error *error) {
    if (!run->settings.sheet)
        return true;
    const char *options = sheet_options(run, error);
    sheet->picture = options ? weft_sheet_new(generator, maps, options, error) : NULL;
    return sheet->picture || weft_error_prefix(error, "%s", run->settings.sheet);
}

bool sheet_add(struct sheet *sheet, const weft_wave *wave, weft_error *error) {
    if (!sheet->picture)
        return true;
    sheet->has_maps = true;
    return weft_sheet_add(sheet->picture, wave, error);
}

bool sheet_write(const struct sheet *sheet, const struct run *run, weft_error *error) {
    if (!sheet->has_maps)
        return true;
    weft_output *disk = weft_output_to_disk(run->context, error);
    bool written = disk && weft_sheet_write(sheet->picture, disk, run->settings.sheet, error) &&
                   weft_output_commit(disk, error);
    weft_output_free(disk);
    return written;
}

void sheet_close(struct sheet *sheet) {
    weft_sheet_free(sheet->picture);
}
