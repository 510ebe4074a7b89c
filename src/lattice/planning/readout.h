// Values that depend on the whole lattice, read off from the sweep's one tally.
#pragma once

#include <map>

#include "lattice/planning/factors.h"
#include "lattice/terms/totals.h"

namespace statesum::lattice {

// Such a value is a function of a few totals. Each total becomes one digit of the tally, in a base that is
// just large enough, so the sweep's series says how much weight each combination of totals has.
class Readout {
 public:
  explicit Readout(Terms& terms) : terms_(terms) {}

  // Makes the value readable. Throws Declined if it is no function of a few totals.
  void include(Value value, int depth = 0);

  bool is_empty() const { return digits_.empty(); }
  uint64_t tallies() const { return tallies_; }

  // The term of the one digit, if that is all there is and it is a network's count.
  const Term* sole_connection() const;

  void add_rules(Factors& factors) const;

  // Of a value that was included.
  Value read(Value value, uint64_t tally) const;

 private:
  struct Digit {
    Total total;
    uint64_t place;
    Values values;  // by the total's value, unless that is the value itself; the last serves for all above
  };

  bool include_sum(Value value);
  bool include_diagram(Value value, size_t limit);
  bool include_conjunction(Value value);
  void add_digit(Value value, Total total, Values values);

  Terms& terms_;
  std::map<uint32_t, Digit> digits_;  // by term
  uint64_t tallies_ = 1;
};

// The rules that make the sweep's tally `place` times that of the total.
void add_tally(Factors& factors, const Store& store, const Total& total, uint64_t place = 1);

}  // namespace statesum::lattice
