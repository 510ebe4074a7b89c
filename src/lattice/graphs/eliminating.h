// Answers a question about a traced model by variable elimination.
#pragma once

#include "lattice/graphs/moments.h"

namespace statesum::lattice {

class Eliminating : public Method {
 public:
  // Makes the plans. Throws Declined, and a Failure if some run is an error.
  Eliminating(Trace& trace, const Query& query);

  Totals solve(const Arithmetic& arithmetic) override;
  std::vector<SampledRun> sample(std::span<Dice> dice, const Arithmetic& arithmetic) override;
  std::vector<Passage> explain(bool with_table) override;
  std::string route() const override {
    return query_.takes_other_route ? "elimination, planned anew" : "elimination";
  }
  Work work() const override { return {route(), main().tree().most_rows}; }

  // In rows of joins.
  double cost() const;

 private:
  const Network& main() const { return network_ ? *network_ : moments_[0].network(); }
  void plan_successes();
  void plan_extreme();
  void plan(std::optional<Network>& network, Runs& runs, const Asked& asked);

  Quantity weight_of(const Network& network, const Arithmetic& arithmetic) const;
  void weigh_cells(Totals& totals, const Arithmetic& arithmetic) const;
  void find_extreme(Totals& totals, const Arithmetic& arithmetic) const;

  Trace& trace_;
  Store& store_;
  const Query& query_;
  Relations relations_;

  std::optional<Runs> kept_runs_;
  std::optional<Runs> successes_;
  std::optional<Network> network_;
  std::optional<Network> kept_;  // where `network_` has only the successes, and their share is asked for
  std::deque<MomentsOfNumber> moments_;
  std::optional<Tallied> extreme_;
};

}  // namespace statesum::lattice
