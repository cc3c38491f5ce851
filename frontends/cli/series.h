// A series: the maps of one design, with consecutive seeds.
#ifndef WEFT_CLI_SERIES_H
#define WEFT_CLI_SERIES_H

#include "outputs.h"
#include "run.h"

struct series {
    const weft_design *design;
    uint32_t maps;
    weft_options search; // but for the seed, which is the run's
    struct outputs outputs;
    // In a batch, which job this is, counting from 1, and how many there are.
    const weft_job *job;
    size_t job_number, job_count;
};

// As much of a series as the settings describe: no design, maps or outputs yet.
struct series series_new(const struct settings *settings);

// Solves, reports and writes each map. An error, unlike a map that fails, ends the series.
exit_status series_make(struct run *run, const struct series *series);

// Lists the outputs that the settings name, and refuses options that are for none of them.
bool series_add_outputs(struct run *run, struct series *series, weft_error *error);

#endif
