// Turns diagrams into the rules of a sweep.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "lattice/terms/diagrams.h"
#include "sweep/rules/problem.h"

namespace statesum::lattice {

// Collects what a sweep multiplies together. The lattice has at least one cell.
class Factors {
 public:
  using EffectOf = std::function<sweep::Weighting(Value)>;

  // `blank` has the lattice's shape and no rules.
  Factors(Diagrams& diagrams, sweep::Problem blank) : diagrams_(diagrams), problem_(std::move(blank)) {}

  // Drops the runs for which the diagram, whose values are booleans, is false.
  void require(Diagram condition) { conditions_.push_back(condition); }

  // A weight of exactly 0 drops the run.
  void add(Diagram diagram, const EffectOf& effect_of);

  // The effect happens each time that the network's count goes up.
  void add(sweep::Connection connection, const sweep::Weighting& tick = {}) {
    connection.rule.tick = problem_.effects.intern(tick);
    problem_.connections.push_back(std::move(connection));
  }

  sweep::Problem finish() &&;

 private:
  Diagrams& diagrams_;
  sweep::Problem problem_;
  std::vector<Diagram> conditions_;
  std::map<sweep::Table, uint32_t> table_ids_;
};

}  // namespace statesum::lattice
