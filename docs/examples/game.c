// A game's use of weft: it loads a packed model, shows the level as it grows frame by frame, lets
// the player build a house, and moves on to the next level. Run it on a packed roads.json.
#include <stdio.h>
#include <stdlib.h>

#include <weft/design.h>

enum { WORK_PER_FRAME = 2000 };

struct level {
    const weft_map *map;
    weft_solver *solver;
    uint32_t *poses; // one for each cell
    size_t cell_count;
};

// A real game would draw a sprite for each pose.
static void draw(const struct level *level) {
    size_t decided = 0;
    for (size_t cell = 0; cell < level->cell_count; cell++)
        decided += level->poses[cell] != WEFT_NONE;
    printf("%zu of %zu cells\n", decided, level->cell_count);
}

static bool play_frames(struct level *level) {
    weft_outcome outcome = WEFT_RUNNING;
    while (outcome == WEFT_RUNNING) {
        outcome = weft_solver_step(level->solver, WORK_PER_FRAME);
        weft_map_read(level->map, level->solver, level->poses);
        draw(level);
    }
    return outcome == WEFT_SOLVED;
}

static bool build_house(struct level *level, weft_point at, weft_error *error) {
    weft_cell cell = weft_topology_cell(weft_map_topology(level->map), at);
    if (!weft_map_pin_live(level->map, level->solver, cell, WEFT_NAMES("house"), error) ||
        !play_frames(level))
        return false;
    const weft_rules *rules = weft_map_rules(level->map);
    weft_pose pose = weft_rules_pose(rules, level->poses[cell]);
    printf("a %s, turned %d times\n", weft_rules_tile_name(rules, pose.tile), pose.turns);
    return true;
}

static bool next_level(struct level *level, uint64_t seed) {
    weft_solver_unpin(level->solver, WEFT_NONE);
    weft_solver_reset(level->solver, seed);
    return play_frames(level);
}

static bool play(const weft_design *design, weft_error *error) {
    const weft_map *map = weft_design_map(design);
    weft_solver *solver = weft_solver_new(weft_map_model(map), &(weft_options){.seed = 7}, error);
    size_t cell_count = weft_topology_cell_count(weft_map_topology(map));
    struct level level = {map, solver, calloc(cell_count, sizeof(uint32_t)), cell_count};
    bool played = solver && level.poses && play_frames(&level) &&
                  build_house(&level, (weft_point){3, 4, 0}, error) && next_level(&level, 8);
    free(level.poses);
    weft_solver_free(solver);
    return played;
}

// Returns the whole file, which the caller frees, or NULL.
static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    *size = text ? fread(text, 1, (size_t)length, file) : 0;
    if (!text)
        perror(path);
    if (file)
        fclose(file);
    return text;
}

int main(int argc, char **argv) {
    size_t size = 0;
    char *text = read_file(argc > 1 ? argv[1] : "packed.json", &size);
    if (!text)
        return EXIT_FAILURE;
    weft_error error = {.message = "no level was made"};
    weft_design *design = weft_design_parse(text, size, NULL, NULL, &error);
    free(text);
    bool played = design && play(design, &error);
    if (!played)
        fprintf(stderr, "%s\n", error.message);
    weft_design_free(design);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
