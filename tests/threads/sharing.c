// What the headers let threads do: share a model or a world, and cancel another's search.
#include <pthread.h>

#include <weft/load.h>
#include <weft/support.h>
#include <weft/world.h>

#include "problems.h"
#include "suite.h"

enum { THREADS = 4, SIDE = 40 };

// Every thread does the same, and gives a digest of what it made, or 0.
typedef struct task {
    const void *shared;
    uint64_t digest;
} task;

static void agree_on(void *(*work)(void *), const void *shared) {
    pthread_t threads[THREADS];
    task errands[THREADS];
    for (size_t k = 0; k < THREADS; k++) {
        errands[k] = (task){shared, 0};
        ck_assert_int_eq(pthread_create(&threads[k], NULL, work, &errands[k]), 0);
    }
    for (size_t k = 0; k < THREADS; k++)
        pthread_join(threads[k], NULL);
    task alone = {shared, 0};
    work(&alone);
    ck_assert_uint_ne(alone.digest, 0);
    for (size_t k = 0; k < THREADS; k++)
        ck_assert_uint_eq(errands[k].digest, alone.digest);
}

static void *solve(void *given) {
    task *job = given;
    weft_solver *solver = weft_solver_new(job->shared, &(weft_options){.seed = 1}, NULL);
    if (solver && weft_solver_solve(solver) == WEFT_SOLVED)
        for (weft_var var = 0; var < weft_model_var_count(job->shared); var++)
            job->digest = 31 * job->digest + (uint64_t)weft_solver_value(solver, var) + 1;
    weft_solver_free(solver);
    return NULL;
}

static void *read_world(void *given) {
    task *job = given;
    uint32_t poses[SIDE * SIDE];
    weft_world_cache *cache = weft_world_cache_new(job->shared, 0, NULL);
    if (cache && weft_world_read(cache, (weft_rect){-7, 3, SIDE, SIDE}, poses, NULL))
        for (size_t cell = 0; cell < WEFT_LENGTH(poses); cell++)
            job->digest = 31 * job->digest + poses[cell] + 1;
    weft_world_cache_free(cache);
    return NULL;
}

static const char *const models[] = {
    EXAMPLES "/constraints/locks.json",
    EXAMPLES "/constraints/maze.json",
    EXAMPLES "/constraints/symmetry.json",
    EXAMPLES "/constraints/weights.json",
    EXAMPLES "/dungeon.json",
    EXAMPLES "/meadow.json",
    EXAMPLES "/platformer.json",
    EXAMPLES "/towers.json",
};

START_TEST(solvers_share_a_map) {
    weft_design *design = weft_design_load(models[_i], NULL, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    agree_on(solve, weft_map_model(weft_design_map(design)));
    weft_design_free(design);
}

START_TEST(solvers_that_learn_share_a_model) {
    weft_model *model = queens(weft_model_new(NULL), 12);
    weft_model_defaults(model, &(weft_options){.recovery = WEFT_RECOVER_LEARN});
    agree_on(solve, model);
    weft_model_free(model);
}

START_TEST(caches_share_a_world) {
    weft_design *design = weft_design_load(EXAMPLES "/roads.json", NULL, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    weft_world *world = weft_world_new(weft_design_map(design), NULL, NULL, NULL);
    ck_assert_ptr_nonnull(world);
    agree_on(read_world, world);
    weft_world_free(world);
    weft_design_free(design);
}

static void *cancel(void *solver) {
    weft_solver_cancel(solver);
    return NULL;
}

START_TEST(another_thread_cancels_a_search) {
    weft_model *model = pigeons(weft_model_new(NULL), 30);
    weft_solver *solver = weft_solver_new(model, NULL, NULL);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, cancel, solver), 0);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_GAVE_UP);
    ck_assert_int_eq(weft_solver_stats(solver).stop, WEFT_STOP_CANCELLED);
    pthread_join(thread, NULL);
    weft_solver_free(solver);
    weft_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, solvers_share_a_map, 0, WEFT_LENGTH(models));
    tcase_add_test(tests, solvers_that_learn_share_a_model);
    tcase_add_test(tests, caches_share_a_world);
    tcase_add_test(tests, another_thread_cancels_a_search);
}
