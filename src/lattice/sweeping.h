// One attempt to trace a model and plan its sweeps.
#pragma once

#include <optional>

#include "lattice/planning/summation.h"
#include "lattice/terms/declined.h"
#include "lattice/tracer/drawing.h"
#include "program/model/instance.h"

namespace statesum::lattice {

class Sweeping : public Method {
 public:
  // The instance must have been started and frozen. Without a query it can only explain.
  Sweeping(Instance& instance, const Query* query);

  // Throws a Failure if some run of the model is an error.
  void prepare(Approach approach);

  const Trace& trace() const { return session_.trace; }
  const Board& board() const { return session_.trace.board; }
  const std::optional<Declined>& declined() const { return declined_; }
  uint64_t edges_followed() const { return edges_followed_; }

  // These need an attempt that was not declined.
  std::deque<Plan>& plans() { return summation_->plans(); }
  const sweep::Problem& problem() const { return summation_->plans()[0].problem(); }
  Totals solve(const Arithmetic& arithmetic) override;
  std::vector<SampledRun> sample(std::span<Dice> dice, const Arithmetic& arithmetic) override;
  std::vector<Passage> explain(bool with_table) override;
  std::string route() const override { return board().by_columns ? "a sweep by columns" : "a sweep by rows"; }
  Work work() const override;

 private:
  void ask_for_successes();
  void add_cost(std::string_view questions, Query::Statistic statistic, Passage& passage);

  Instance& instance_;
  bool only_explains_;
  Query query_;
  Session session_;
  std::optional<Summation> summation_;
  std::optional<Declined> declined_;
  uint64_t edges_followed_ = 0;
  std::optional<Value> number_;  // the outcome, where it is a number and only the kept runs are explained
};

}  // namespace statesum::lattice
