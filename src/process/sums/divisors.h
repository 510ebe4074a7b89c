// `wins / (wins + losses)` and `sum(results) / len(results)` divide by counters, yet by the same number in
// every run.
#pragma once

namespace statesum {

class Exploration;

// Explores the runs as far as the next such divisor, and takes its variance. If that is 0, it adds the
// divisor's value to the guesses and gives true. Either way the exploration must start again.
bool measure_divisor(Exploration& exploration);

}  // namespace statesum
