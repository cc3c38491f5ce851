// Three boats finish a race with no ties. The Otter does not win, and the Pike comes in right after
// the Heron.
#include <stdio.h>

#include <weft/csp.h>

int main(void) {
    weft_model *model = weft_model_new(NULL);
    weft_var heron = weft_model_int(model, 1, 3), otter = weft_model_int(model, 1, 3),
             pike = weft_model_int(model, 1, 3);
    weft_post_all_different(model, (weft_var[]){heron, otter, pike}, 3, WEFT_BY_DOMAIN);
    weft_post_clause(model, &(weft_literal){otter, WEFT_NE, 1}, 1);
    weft_post_linear(model, (int64_t[]){1, -1}, (weft_var[]){pike, heron}, 2, WEFT_EQ, 1);

    weft_error error;
    weft_solver *solver = weft_solver_new(model, NULL, &error);
    if (!solver)
        fprintf(stderr, "%s\n", error.message);
    int found = 0;
    for (; solver && weft_solver_next(solver) == WEFT_SOLVED; found++)
        printf("heron = %d\notter = %d\npike = %d\n", (int)weft_solver_value(solver, heron),
               (int)weft_solver_value(solver, otter), (int)weft_solver_value(solver, pike));
    weft_solver_free(solver);
    weft_model_free(model);
    return found == 1 ? 0 : 1;
}
