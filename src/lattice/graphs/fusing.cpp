#include "lattice/graphs/fusing.h"

#include <algorithm>

#include "base/collections.h"

namespace statesum::lattice {
namespace {

using Inputs = std::vector<uint32_t>;

// A table that is no variable may grow to this size in any case, as a clause of a few literals does.
constexpr double kTinyTable = 32;

class Fuser {
 public:
  Fuser(Circuit& circuit, Tables& tables) : nodes_(circuit.nodes), tables_(tables) {}

  bool fuse_one_input(Circuit::Node& reader) {
    for (const uint32_t input : reader.inputs) {
      if (nodes_[input].role != Circuit::Role::gate) continue;
      Inputs merged = reader.inputs;
      std::erase(merged, input);
      for (const uint32_t inner : nodes_[input].inputs) {
        if (std::ranges::count(merged, inner) == 0) merged.push_back(inner);
      }
      if (!is_worth_it(reader, nodes_[input], merged)) continue;
      fuse(reader, input, std::move(merged));
      return true;
    }
    return false;
  }

 private:
  double entries(const Inputs& inputs) const {
    double count = 1;
    for (const uint32_t input : inputs) count *= tables_.size_of(nodes_[input].domain);
    return count;
  }

  bool is_worth_it(const Circuit::Node& reader, const Circuit::Node& gate, const Inputs& merged) const {
    const double size = entries(merged);
    const double before = entries(reader.inputs);
    if (merged.size() < reader.inputs.size()) return true;
    if (gate.inputs.size() == 1 && size <= std::max(before, kTinyTable)) return true;
    return gate.uses == 1 &&
           size <= std::max({before, entries(gate.inputs), reader.is_variable() ? 0 : kTinyTable});
  }

  void fuse(Circuit::Node& reader, uint32_t gate, Inputs merged) {
    const auto slot_of = [&](uint32_t input) -> uint32_t {
      return std::ranges::find(merged, input) - merged.begin();
    };
    const Wiring wiring = {
        mapped(merged, [&](uint32_t input) { return tables_.size_of(nodes_[input].domain); }),
        {{nodes_[gate].table, mapped(nodes_[gate].inputs, slot_of)},
         {reader.table, mapped(reader.inputs, slot_of)}}};
    reader.table = tables_.composed(wiring);

    for (const uint32_t input : merged) ++nodes_[input].uses;
    for (const uint32_t input : std::exchange(reader.inputs, std::move(merged))) --nodes_[input].uses;
    if (nodes_[gate].uses > 0) return;
    for (const uint32_t input : nodes_[gate].inputs) --nodes_[input].uses;
  }

  std::vector<Circuit::Node>& nodes_;
  Tables& tables_;
};

}  // namespace

void fuse_gates(Circuit& circuit, Tables& tables, Budget& budget) {
  Fuser fuser(circuit, tables);
  for (Circuit::Node& node : circuit.nodes | std::views::reverse) {
    while (node.is_needed() && fuser.fuse_one_input(node)) budget.poll();
  }
}

}  // namespace statesum::lattice
