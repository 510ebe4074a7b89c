// From the rows of a table to the totals that a query wants.
//
// Each total is a row of one point. For a mean or a variance, a row has a copy for each product of its
// counters that is needed, which holds the weights times that product.
#pragma once

#include "process/tables/planner.h"
#include "table/schedule.h"

namespace statesum::tables {

class TableTotals {
 public:
  // Throws Declined, and WrongGuess for a counter whose values the query needs.
  TableTotals(Exploration& exploration, const Query& query, RowGraph graph);

  const table::Schedule& schedule() const { return schedule_; }

  // As Method::solve.
  Totals solve(const Arithmetic& arithmetic) const;

  // What an output row is.
  struct Output {
    enum class Total { kept, successes, sum, sum_of_squares, outcome };

    Total total;
    size_t part = 0;
    Value outcome;  // in x
  };

 private:
  void expect_short_numbers() const;
  void add_outcomes(Totals& totals, size_t output, const std::vector<Quantity>& weights) const;

  Store& store_;
  const Query& query_;
  table::Schedule schedule_;
  std::vector<Output> outputs_;
  Totals blank_;
};

}  // namespace statesum::tables
