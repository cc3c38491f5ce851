// Explaining a puzzle: the chain of deductions that solves it, how hard that is, or why it has no
// answer. All that these return is in the book's pool, as are their errors.
#ifndef WEFT_HINTS_HINTS_H
#define WEFT_HINTS_HINTS_H

#include "trials.h"

// One deduction. Its clues and its premises together force its conclusions.
typedef struct hint {
    literal_list conclusions; // a value for one variable, or values that it cannot have
    number_list clues;
    literal_list premises; // givens, and what earlier hints have concluded
    uint32_t difficulty;   // in tenths, as a grade is
    const char *text;
} hint;

typedef enum chain_end {
    CHAIN_SOLVED,
    CHAIN_IMPOSSIBLE,
    CHAIN_AMBIGUOUS, // it has several answers, and nothing more is common to them
    CHAIN_STUCK,     // the next step takes too long a search
    CHAIN_CUT,       // only its start was asked for
} chain_end;

typedef enum hint_wish { WANT_GRADE, WANT_NEXT, WANT_ALL } hint_wish;

typedef struct explanation {
    chain_end end;
    uint32_t grade; // in tenths; 0 unless it is solved
    WEFT_ARRAY(hint) hints;
    uint64_t work;
} explanation;

explanation weft_explain_puzzle(const rulebook *book, hint_wish wish,
                                const weft_interrupt *interrupt);

// The least grade, in tenths, that has each word. The last has no word.
typedef struct grade_word {
    const char *word;
    uint32_t least;
} grade_word;

enum { GRADE_WORDS = 4, LOWEST_GRADE = 10 };

extern const grade_word weft_grade_words[GRADE_WORDS + 1];
const char *weft_word_for_grade(uint32_t grade);

// The texts of clues and givens that cannot hold together.
typedef struct puzzle_clash {
    WEFT_ARRAY(const char *) members;
    bool is_minimal;
} puzzle_clash;

// It is empty unless the puzzle is soon proved impossible. An interrupt leaves it larger.
puzzle_clash weft_find_puzzle_clash(const rulebook *book, const weft_interrupt *interrupt);

#endif
