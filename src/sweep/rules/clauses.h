// Takes a rule apart into the small statements that it is the product of.
//
// Rules that say the same together may be cut up differently: one may hold a cell's conditions with the cell
// above and the cell to its left. Their clauses do not show such choices, and so can be compared.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sweep/rules/problem.h"

namespace statesum::sweep {

// The node and the whole effect after the reads, for each way to choose their cells' values. The first
// read's value is the lowest digit of the index. Every cell of the problem has the same choices.
std::vector<Move> tabulate(const Problem& problem, std::span<const Read> reads, Weightings& effects);

// What happens to a run in which some cells have certain values.
struct Clause {
  struct Literal {
    uint32_t cell;
    uint32_t value;

    auto operator<=>(const Literal&) const = default;
  };

  std::vector<Literal> literals;   // ascending
  std::optional<EffectId> effect;  // nothing if the run is dropped

  auto operator<=>(const Clause&) const = default;
};

constexpr uint32_t kMostRowsOfClauses = 3;

// Whether there are no holes and no connections, and each rule reads a few cells in at most so many rows.
bool has_few_clauses(const Problem& problem);

// The least sets of values that the rule drops, and each full set that has an effect.
// It takes time in (choices + 1) to the power of the rule's reads.
std::vector<Clause> clauses_of(const Problem& problem, const Rule& rule, Weightings& effects);

}  // namespace statesum::sweep
