// Sums, conjunctions and extremes of many parts, as gates of two inputs each.
#pragma once

#include "lattice/terms/gates.h"

namespace statesum::lattice {

// The term is `finish` of its parts, each taken through `leaf` and then combined in any order.
class Aggregate {
 public:
  // Nothing if the term is better taken as its table. It opens the terms within that pass the test.
  static std::optional<Aggregate> of(Terms& terms, Value term, const std::function<bool(Value)>& may_open);

  const Values& parts() const { return parts_; }
  Value leaf(size_t part) const;
  Value combined(Value a, Value b) const;
  Value finish(Value all) const;

 private:
  Aggregate(Terms& terms, Value term) : terms_(&terms), term_(term), kind_(terms[term].kind) {}

  bool take_sum(const LinearForm& form);
  bool is_sum() const { return !coefficients_.empty(); }

  Terms* terms_;
  Value term_;
  Term::Kind kind_;
  Values parts_;

  // A sum is `offset + direction * total`, and each part adds `coefficient * value + shift` to the total.
  // That is never negative, so the total may stop at a limit.
  Values coefficients_;
  Values shifts_;
  Value offset_ = kZero;
  Value direction_ = kOne;
  Value limit_;  // or the modulus
};

}  // namespace statesum::lattice
