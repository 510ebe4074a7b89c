// The sweeps that one question needs of a traced model, and the totals that they give.
#pragma once

#include <deque>
#include <vector>

#include "lattice/planning/plan.h"
#include "program/model/method.h"

namespace statesum::lattice {

class Summation {
 public:
  // Makes all the plans. Throws Declined.
  Summation(Trace& trace, const Query& query);

  // The first is the one that the question is about.
  const std::deque<Plan>& plans() const { return plans_; }

  std::deque<Plan>& plans() { return plans_; }

  Totals solve(const Arithmetic& arithmetic) const;

 private:
  // How the moments of one number, or of one of its terms, are found.
  struct Part {
    const Plan* plan;
    bool is_event;  // the number is a boolean, and the plan sums the runs where it is true
    Rational coefficient = 1;
  };

  Plan& add_plan(Value extra_condition = kTrue);
  Part add_part(Value number);
  std::vector<Part> add_terms(Value number);
  const Plan& add_weight_plan(Value extra_condition);
  const Plan& add_number_plan(Value number, sweep::Tally tally);

  void weigh_cells(Totals& totals, const Arithmetic& arithmetic) const;
  void weigh_edges(Totals& totals, const std::vector<std::vector<Quantity>>& weights) const;
  Totals::Moments moments(const Part& part, const Arithmetic& arithmetic) const;
  void find_extreme(Totals& totals, const Arithmetic& arithmetic) const;

  Trace& trace_;
  Store& store_;
  const Query& query_;

  std::deque<Plan> plans_;
  const Plan* kept_ = nullptr;
  std::vector<std::vector<Part>> parts_;  // by number, and then by term
};

}  // namespace statesum::lattice
