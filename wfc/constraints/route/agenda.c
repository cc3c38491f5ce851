// Runs the stages of planning, and the scans that they have in common.
#include "route.h"

void weft_route_init(planner *plan, const path_rule *rule, weft_store *store) {
    weft_pool *pool = weft_store_pool(store);
    *plan = (planner){
        .rule = rule,
        .store = store,
        .pool = pool,
        .taken = WEFT_NEW(pool, uint64_t, weft_bits_words(rule->way.node_count)),
        .visits = WEFT_NEW(pool, visit, rule->way.node_count),
        .claims = WEFT_NEW(pool, uint32_t, rule->moves ? rule->way.cell_count : 0),
    };
}

bool weft_route_work(planner *plan) {
    agenda *todo = &plan->todo;
    while (is_busy(plan) && has_time(plan)) {
        spend(plan, 1);
        todo->stages[--todo->count](plan);
    }
    return !is_busy(plan);
}

static void scan_on(planner *plan) {
    scan_job *job = &plan->scan;
    for (; job->at < job->end; spend(plan, 1)) {
        if (!has_time(plan)) {
            then(plan, scan_on);
            return;
        }
        if (!job->look(plan, job->list ? job->list[job->at++] : job->at++))
            return;
    }
    if (job->run_count == 0)
        return;
    job->at = node_at(&plan->rule->way, job->runs->first, 0);
    job->end = node_at(&plan->rule->way, job->runs->end, 0);
    job->runs++;
    job->run_count--;
    then(plan, scan_on);
}

static void scan(planner *plan, scan_job job, stage *next) {
    plan->scan = job;
    then(plan, next);
    then(plan, scan_on);
}

void weft_route_scan_region(planner *plan, const region *cells, scanner *look, stage *next) {
    scan(plan, (scan_job){look, .runs = cells->runs, .run_count = cells->run_count}, next);
}

void weft_route_scan_map(planner *plan, scanner *look, stage *next) {
    scan(plan, (scan_job){look, .end = plan->rule->way.node_count}, next);
}

void weft_route_scan_reached(planner *plan, scanner *look, stage *next) {
    scan(plan, (scan_job){look, plan->reached.items, .end = (uint32_t)plan->reached.count}, next);
}
