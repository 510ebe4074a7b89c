// The weight of the ways to succeed from each state of a source, which is what guides a sample.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/source.h"
#include "engine/state_table.h"
#include "numbers/arithmetic.h"

namespace statesum {

class Prospects {
 public:
  struct Rules {
    std::function<Quantity(LabelId)> weight_of;
    std::function<bool(std::string_view end)> is_success;
  };

  // The source must have no clocks, and the arithmetic must be bounded.
  Prospects(Source& source, Rules rules, const Arithmetic& arithmetic, Budget& budget);

  // It is exactly 0 where no run succeeds. A new state is explored first, which runs the source.
  // Throws PrecisionLost, and a Failure if the sum diverges.
  Interval of(std::string_view state);

 private:
  Graph explore_new_states();
  void solve_new_states(const Graph& rows);

  Source& source_;
  Rules rules_;
  Arithmetic arithmetic_;
  Budget& budget_;

  StateTable states_;
  std::vector<Quantity> weights_;    // by label
  std::vector<Interval> prospects_;  // by state; the states beyond are new
};

}  // namespace statesum
