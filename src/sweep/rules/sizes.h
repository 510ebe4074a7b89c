// Bounds on what a sweep holds, read off the rules alone.
#pragma once

#include "numbers/arithmetic.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// The most bits that the nodes of all rules have between two rows, which bounds the number of states.
double bits_in_nodes(const Problem& problem);

// The most words that one number has.
double words_of_answer(const Problem& problem, const Arithmetic& arithmetic);

// The most words in all the numbers of one state of the general sweep.
double words_of_state(const Problem& problem, Tally tally, const Arithmetic& arithmetic);

}  // namespace statesum::sweep
