// Dice pools and hands of cards, a face at a time.
//
// Exchangeable draws are summed by how many of them show each class of values, and their aggregates are
// written in those counts. If they are sorted, they are drawn in ascending order instead: since nothing can
// tell their order, that gives the same sum. Either is a chain, where the draws themselves are all tied.
#pragma once

#include <map>
#include "lattice/graphs/runs.h"

namespace statesum::lattice {

// All that one sum is made of.
struct Summand {
  Values conditions;
  Values weights;
  Asked asked;

  // By term: another that takes its place. A draw that has one is not made.
  std::unordered_map<uint32_t, Value> stand_ins;

  std::vector<std::string> notes;  // for `explain`
};

// What the sums of one trace share.
class Pools {
 public:
  // The chance of each value of a term, or nothing if that is not exact or costs too much.
  using Chances = std::vector<std::pair<Value, Rational>>;
  using FindChances = std::function<std::optional<Chances>(Runs& draws, Value term)>;

  Pools(Trace& trace, FindChances find_chances) : trace_(trace), find_chances_(std::move(find_chances)) {}

  // With every draw as it is. Nothing if there are cards, which have no law that way.
  std::optional<Summand> plain(Runs& runs, const Asked& asked) const;

  // Nothing if no draws are worth pooling, or if too many cards are told apart.
  std::optional<Summand> pooled(Runs& runs, const Asked& asked);

  // Of a sorting whose keys are independent: their chances, if those are the same for all.
  const std::optional<Chances>& chances_of_keys(size_t sorting);

 private:
  Trace& trace_;
  FindChances find_chances_;
  std::optional<Runs> draws_;
  std::map<size_t, std::optional<Chances>> chances_;
};

}  // namespace statesum::lattice
