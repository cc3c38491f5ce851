// Classic problems whose answers are known, as models for the core's tests.
#ifndef WEFT_TESTS_PROBLEMS_H
#define WEFT_TESTS_PROBLEMS_H

#include <weft/csp.h>

// Each adds its variables to an empty model, and returns that model.

// One variable for each row, with the column of its queen.
weft_model *queens(weft_model *model, uint32_t size);

// One variable for each cell, row by row.
weft_model *latin_square(weft_model *model, uint32_t size);

// One pigeon more than there are holes: impossible, and slow to prove so.
weft_model *pigeons(weft_model *model, uint32_t holes);

// Enumerates what is left, and fails the test unless the search ends in a proof.
uint64_t count_solutions(weft_solver *solver);

// The same with a solver of its own.
uint64_t count_model(const weft_model *model, const weft_options *options);

// Every propagation level with every recovery, numbered from 0 for a loop test.
enum { STRATEGIES = 9 };
weft_options strategy(int number);

#endif
