// The moments or the extreme of a number that is a sum of terms. The sum itself never becomes a variable.
#pragma once

#include "lattice/graphs/network.h"
#include "program/model/method.h"

namespace statesum::lattice {

// The number is `offset + unit * tally`, where the tally is the sum of the amounts, and none is negative.
struct Tallied {
  Value offset = kZero;
  Rational unit = 1;
  Values amounts;

  // They are whole unless some are reals.
  static Tallied of(Runs& runs, Value number);

  // Whether the tally is whole and fits a word, so that its extreme can be found.
  bool is_small(Gates& gates) const;
};

class MomentsOfNumber {
 public:
  // Throws Declined.
  MomentsOfNumber(Runs& runs, Relations& relations, Value number, const Query& query);

  // It stands for them all, where each amount has its own.
  const Network& network() const { return *network_; }
  size_t networks() const { return is_term_by_term_ ? tallied_.amounts.size() : 1; }
  bool has_reals() const;

  // Also gives the weight of all runs.
  Totals::Moments solve(const Arithmetic& arithmetic, Quantity& kept) const;

 private:
  Runs& runs_;
  Relations& relations_;
  Tallied tallied_;
  elimination::Tally tally_;
  std::optional<Network> network_;
  bool is_term_by_term_ = false;
};

}  // namespace statesum::lattice
