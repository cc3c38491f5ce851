// A level through the high-level API: made over several frames, changed, and saved.
// Usage: level MODEL [OUTPUT], where the model has a tile called "house".
#include <stdio.h>
#include <stdlib.h>

#include <weft/weft.h>

enum { WIDTH = 32, HEIGHT = 20, CELLS = WIDTH * HEIGHT, WORK_PER_FRAME = 2000 };

// A game would draw the cells here.
static void draw(const uint32_t *cells) {
    size_t decided = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        decided += cells[cell] != WEFT_NONE;
    printf("%zu of %d cells\n", decided, CELLS);
}

static bool play_frames(weft_wave *wave, weft_error *error) {
    uint32_t cells[CELLS];
    weft_state state = WEFT_STATE_RUNNING;
    while (state == WEFT_STATE_RUNNING) {
        state = weft_wave_step(wave, WORK_PER_FRAME, error);
        if (weft_wave_cells(wave, cells, CELLS, error))
            draw(cells);
    }
    if (state == WEFT_STATE_IMPOSSIBLE || state == WEFT_STATE_GAVE_UP) {
        char *why = weft_wave_explain(wave, error);
        if (why)
            fprintf(stderr, "%s\n", why);
        weft_free(why);
    }
    return state == WEFT_STATE_SOLVED;
}

static bool change(weft_wave *wave, weft_error *error) {
    return weft_wave_pin(wave, 4 * WIDTH + 3, "\"house\"", error) && play_frames(wave, error) &&
           weft_wave_redo(wave, "{\"at\": [16, 0], \"size\": [16, 20]}", error) &&
           play_frames(wave, error);
}

static bool save(const weft_wave *wave, const char *path, weft_error *error) {
    weft_output *disk = weft_output_to_disk(NULL, error);
    bool saved =
        disk && weft_wave_write(wave, disk, path, NULL, error) && weft_output_commit(disk, error);
    weft_output_free(disk);
    return saved;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: level MODEL [OUTPUT]\n", stderr);
        return EXIT_FAILURE;
    }
    weft_error error = {0};
    weft_generator *generator = weft_generator_load(NULL, argv[1], "{\"size\": [32, 20]}", &error);
    weft_wave *wave = generator ? weft_wave_new(generator, 7, NULL, &error) : NULL;
    bool done = wave && play_frames(wave, &error) && change(wave, &error) &&
                (argc < 3 || save(wave, argv[2], &error));
    if (error.status != WEFT_OK)
        fprintf(stderr, "%s\n", error.message);
    weft_wave_free(wave);
    weft_generator_free(generator);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
