// Answers a question about plain draws that lie in rows or form a network, with the sweeps of a lattice.
#pragma once

#include "lattice/graphs/layout.h"
#include "lattice/planning/summation.h"

namespace statesum::lattice {

class SweptRows : public Method {
 public:
  // Throws Declined, and a Failure if some run is an error. Draws in rows can still be eliminated after the
  // first.
  SweptRows(Trace& trace, Layout layout, const Query& query);

  Totals solve(const Arithmetic& arithmetic) override;
  std::vector<SampledRun> sample(std::span<Dice> dice, const Arithmetic& arithmetic) override;
  std::vector<Passage> explain(bool with_table) override;
  std::string route() const override {
    if (!trace_.linkages.empty())
      return query_.takes_other_route ? "a sweep along the network, backwards" : "a sweep along the network";
    return trace_.board.by_columns ? "a sweep by columns" : "a sweep by rows";
  }
  Work work() const override;

 private:
  void prepare();
  const Plan& plan() const { return summation_->plans()[0]; }
  void weigh_cells(Totals& totals, const Arithmetic& arithmetic) const;

  Trace& trace_;
  const Query& query_;
  Layout layout_;
  Query without_cells_;
  std::vector<Values> options_;  // by unknown and choice
  std::vector<std::optional<Diagram>> cells_;
  std::optional<Summation> summation_;
};

}  // namespace statesum::lattice
