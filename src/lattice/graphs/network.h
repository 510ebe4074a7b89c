// One sum over the runs of a traced model, as a factor graph with its join tree.
#pragma once

#include "elimination/summing.h"
#include "lattice/graphs/circuit.h"

namespace statesum::lattice {

// What all the networks of a trace share: its pools, and the sparse form of each table.
class Relations {
 public:
  struct Entry {
    std::shared_ptr<const elimination::Relation> relation;
    Rational unit = 1;  // what has been taken out of its weights, to leave them whole
    bool has_reals = false;
  };

  explicit Relations(Trace& trace);

  Pools pools;

  // A gate's has its result as a last column. The others have the result as their label.
  const Entry& of(Circuit::Role role, TableId table, const std::vector<uint32_t>& sizes);

 private:
  elimination::Effects effects_of(Circuit::Role role, Value domain, Entry& entry) const;

  Store& store_;
  Tables& tables_;
  StateTable ids_;
  std::deque<Entry> entries_;
};

class Network {
 public:
  struct Share {
    Value value;
    Quantity weight;
  };

  // With `takes_other_order` it sweeps, where that is not much worse. Throws Declined.
  Network(Runs& runs, Relations& relations, const Asked& asked, bool takes_other_order = false);

  const elimination::FactorGraph& graph() const { return graph_; }
  const elimination::JoinTree& tree() const { return tree_; }
  bool has_reals() const { return has_reals_; }
  const std::vector<std::string>& notes() const { return notes_; }

  // The unknowns, in the order in which they are summed out.
  Values order() const;

  // These need a finite cost. The first gives nothing if there is no run.
  std::optional<elimination::Sums> sum(const Arithmetic& arithmetic, elimination::Tally tally) const;
  std::vector<Share> distribution(const Arithmetic& arithmetic) const;  // of the kept term

  // For each watched term. The weights lack a factor that they all share.
  std::vector<std::vector<Share>> marginals(const Arithmetic& arithmetic) const;

  // For each of the dice, the values of the watched terms.
  std::vector<Values> sample(std::span<Dice> dice, const Arithmetic& arithmetic) const;

 private:
  void plan(const Summand& summand, Runs& runs, Relations& relations, bool takes_other_order);
  void take(Circuit circuit, Runs& runs, Relations& relations);
  void add_factor(const Circuit::Node& node, uint32_t index, bool only_exists, Relations& relations);
  Guide guide() const;
  Quantity scale(const Arithmetic& arithmetic) const;
  elimination::Problem problem(const Arithmetic& arithmetic) const;

  Store& store_;
  const Terms& terms_;
  Value kept_;
  size_t watched_;

  Circuit circuit_;
  std::vector<elimination::Variable> variables_;  // by node
  std::vector<uint32_t> factors_;                 // by node
  std::vector<uint32_t> nodes_;                   // by variable

  elimination::FactorGraph graph_;
  elimination::JoinTree tree_;
  std::map<const Relations::Entry*, uint64_t> scale_;  // how often each unit has been taken out
  bool has_reals_ = false;
  bool is_chance_ = false;
  std::vector<std::string> notes_;
};

}  // namespace statesum::lattice
