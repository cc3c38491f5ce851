// A series: the maps of one generator, with consecutive seeds.
#ifndef WEFT_CLI_SERIES_H
#define WEFT_CLI_SERIES_H

#include "outputs.h"

struct series {
    const weft_generator *generator;
    uint32_t maps;
    struct outputs outputs;
    // In a batch: the job's name, its own options for the search, which job it is, counting from 1,
    // and how many there are.
    const char *job_name;
    const cJSON *search;
    size_t job_number, job_count;
};

// One that has no generator, maps or outputs yet.
static inline struct series series_new(struct run *run) {
    return (struct series){.outputs.run = run};
}

// Solves, reports and writes each map. An error, unlike a map that fails, ends the series.
exit_status series_make(struct run *run, const struct series *series);

#endif
