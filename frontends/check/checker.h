// The parts of a check. Running out of memory is an error of the pool.
#ifndef WEFT_CHECK_CHECKER_H
#define WEFT_CHECK_CHECKER_H

#include <weft/check.h>

#include "../model/design/builder.h"
#include "../model/design/spelling.h"

typedef struct weft_checker {
    weft_report report; // first, so that the caller's pointer leads back here
    weft_pool *pool;
    const weft_design *design;
    const weft_interrupt *interrupt;
    const weft_rules *rules;
    weft_grid grid;
    uint32_t pose_count, side_count;
    bool from_sample;
    WEFT_ARRAY(weft_finding) findings;
} weft_checker;

#define WEFT_SAY(checker, ...) weft_print_text((checker)->pool, __VA_ARGS__)

void weft_add_finding(weft_checker *checker, weft_finding finding);
bool weft_has_finding(const weft_checker *checker, weft_finding_kind kind, weft_tile tile);

// These give "" if out of memory. A long socket is cut short.
const char *weft_pose_label(weft_pool *pool, const weft_rules *rules, uint32_t pose);
const char *weft_socket_text(weft_pool *pool, weft_names words, bool reversed);

// How a tile looks as drawn.
const weft_look *weft_look_of_tile(const weft_checker *checker, weft_tile tile);

// For rules whose values are poses.
bool weft_has_partner(const weft_rules *rules, uint32_t pose, uint32_t side);

void weft_check_partners(weft_checker *checker);
void weft_check_reach(weft_checker *checker);
void weft_check_corners(weft_checker *checker);
void weft_check_art(weft_checker *checker);
void weft_check_sample(weft_checker *checker);
void weft_check_cutting(weft_checker *checker);
void weft_check_sheet(weft_checker *checker);

#endif
