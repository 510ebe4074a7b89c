// Backward induction on a game without cycles that is too large to list, and is given in two factors.
//
// A *turn* is a small game of its own that many nodes share: they differ only in where its exits lead. And
// one *total* is left out of the nodes, so a node stands for a row of states, one for each value of the
// total.
#pragma once

#include "chain/decisions/decision_problem.h"

namespace statesum {

// Its first nodes are the exits, every edge leads to an earlier node, and it begins at the last.
struct Turn {
  Graph graph;
  std::vector<Owner> owners;
  std::vector<Quantity> weights;  // by label
};

// What an edge does to the total.
struct Shift {
  bool keeps = false;  // otherwise the amount replaces it
  int64_t amount = 0;
};

// Of the total at a node, both ends included.
struct TotalRange {
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;

  size_t size() const { return high - low + 1; }
};

struct Factors {
  static constexpr uint32_t kPlain = ~uint32_t{0};
  static constexpr uint32_t kReadsTotal = kPlain - 1;  // its edges are for the values of its range, in turn

  std::vector<Turn> turns;
  std::vector<uint32_t> roles;     // by node: one of those, or the turn whose exits its edges are
  std::vector<Shift> shifts;       // by label
  std::vector<TotalRange> ranges;  // by node
};

// By node, with a total of 0 at node 0, from which all can be reached. Gives nothing if some range is longer
// than `most`.
std::optional<std::vector<TotalRange>> ranges_of_total(const Graph& graph, std::span<const Shift> shifts,
                                                       size_t most, Budget& budget);

// Of the problem's start, whose range has one value.
Quantity value_of_factored(const DecisionProblem& problem, const Factors& factors,
                           const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
