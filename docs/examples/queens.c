// Eight queens, with the rule written as a plain function. Prints one board and counts them all.
#include <stdio.h>
#include <stdlib.h>

#include <weft/csp.h>

enum { SIZE = 8 };

static bool at_peace(const int64_t *columns, size_t count, void *rows_apart) {
    (void)count;
    return columns[0] != columns[1] && llabs(columns[0] - columns[1]) != *(int *)rows_apart;
}

static void print_board(const weft_solver *solver) {
    for (weft_var row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            printf("%c%c", weft_solver_value(solver, row) == column ? 'Q' : '.',
                   column + 1 < SIZE ? ' ' : '\n');
}

int main(void) {
    weft_model *model = weft_model_new(NULL);
    if (!model)
        return EXIT_FAILURE;
    weft_model_block(model, SIZE, 0, SIZE - 1); // variable k is the column of the queen in row k
    int gaps[SIZE];
    for (weft_var gap = 1; gap < SIZE; gap++) {
        gaps[gap] = (int)gap;
        for (weft_var row = 0; row + gap < SIZE; row++)
            weft_post_predicate(model, (weft_var[]){row, row + gap}, 2, at_peace, &gaps[gap]);
    }

    weft_error error;
    weft_solver *solver = weft_solver_new(model, NULL, &error);
    if (!solver)
        fprintf(stderr, "%s\n", error.message);
    int boards = 0;
    while (solver && weft_solver_next(solver) == WEFT_SOLVED)
        if (++boards == 1)
            print_board(solver);
    printf("%d boards\n", boards);

    weft_solver_free(solver);
    weft_model_free(model);
    return boards == 92 ? EXIT_SUCCESS : EXIT_FAILURE;
}
