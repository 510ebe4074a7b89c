// The laws of dice and cards that are drawn together, as chains of new unknowns with whole weights.
#pragma once

#include "lattice/terms/gates.h"

namespace statesum::lattice {

// What is drawn from: the faces of a die, or the cards of a deck, in classes that nothing tells apart.
struct Urn {
  std::vector<Rational> weights;  // by class, and positive; for a deck, the numbers of its cards
  bool is_deck = false;
};

// Each method adds to the weights. Together they give the chance, or for dice the product of the weights.
class PoolLaws {
 public:
  PoolLaws(Terms& terms, Values& weights)
      : terms_(terms), gates_(*terms.gates), store_(terms.store()), weights_(weights) {}

  // For each hand of those sizes, how many it has of each class. They are drawn a class at a time, by the
  // multinomial or the hypergeometric law. Only a deck has several hands.
  std::vector<Values> counts(const Urn& urn, const std::vector<int64_t>& sizes);

  // The classes of so many items, ascending. A state of the chain is a class and what is left of its run.
  Values in_order(const Urn& urn, int64_t size);

  // For a few cards that are unknowns themselves: each is one of those that the earlier ones have left.
  void deal_singly(Value law, const Values& cards);

 private:
  // Takes out the common factor of the weights, and the number of all ways.
  Values whole_weights(const Urn& urn, const std::vector<int64_t>& sizes);
  Value ways(bool is_deck, int64_t places, int64_t count, Value weight);
  Value table(uint32_t variant, const Values& operands, const Function& function);

  Terms& terms_;
  Gates& gates_;
  Store& store_;
  Values& weights_;
};

}  // namespace statesum::lattice
