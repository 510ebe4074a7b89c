// Settles where a walk ends without following it there.
//
// It applies to a loop that only translates some integers between linear tests. A probe lists every way
// through one pass: the tests that it takes, and the step that it makes or the outcome that it ends in. If
// the steps have the same chances everywhere, the walk stays near its mean path, and Hoeffding's inequalities
// bound the chance that it strays to a test that would end it otherwise than the mean path does.
#pragma once

#include <cmath>
#include <map>
#include <memory>

#include "process/endless/probe.h"
#include "process/sums/summing.h"

namespace statesum {

class DriftRule {
 public:
  // From a sample of an unfinished exploration's states. Null if the walk is not of that kind.
  static std::unique_ptr<DriftRule> derive(Exploration& exploration);

  // The likeliest fate of the runs in a state, if the rule covers it. Its node is left for the caller.
  std::optional<Loose> judge(std::string_view state);

  // Every outcome that a covered state can lead to. No fault can be reached from one.
  Values outcomes() const;

  // lowest <= direction . x <= highest
  using Direction = std::vector<int64_t>;
  struct Slab {
    double lowest = -INFINITY;
    double highest = INFINITY;
  };
  using Region = std::map<Direction, Slab>;

  struct Step {
    Value chance;
    std::vector<int64_t> move;
  };

  struct Exit {
    Region region;
    Value outcome;
  };

 private:
  explicit DriftRule(Exploration& exploration) : exploration_(exploration) {}

  void list_passes(const std::string& state);
  double log_chance_of_entering(const Region& region, const std::vector<double>& start, double passes) const;
  std::pair<double, double> mean_and_range(const Direction& direction) const;
  Loose best_fate(const std::vector<double>& start) const;

  Exploration& exploration_;
  size_t place_count_ = 0;
  std::vector<size_t> moving_;  // among the places of a state
  Probe::Shape shape_;

  std::vector<Step> steps_;
  std::vector<Exit> exits_;
  mutable std::map<Direction, std::pair<double, double>> moments_;
  std::optional<Region> going_on_;  // holds every position from which a pass can lead to another
};

}  // namespace statesum
