// Compiles half a row for the split sweep: the circuits, and the layout that they lead to.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sweep/split_plan.h"

namespace statesum::sweep {

// The numbers of the parts that one side's rules, and the crossing ones, have been seen in.
struct PartTables {
  StateTable& side;
  StateTable& crossing;
};

// The moving side's states, one cell at a time. A state is a side's part followed by a crossing part.
class HalfRowCompiler {
 public:
  HalfRowCompiler(const Layout& before, PartTables parts, Budget& budget);

  uint32_t layer_size() const { return layer_.size(); }

  void add_cell(const Step& side, const Step& crossing, std::span<const Table> tables, Effects& effects);

  // The states that all the circuits have to follow for one more cell, at most.
  double work_per_cell() const { return static_cast<double>(layer_.size()) * before_.resting.size(); }

  // Fills in all of the half row but its `after`, which is returned.
  Layout finish(HalfRow& half_row);

 private:
  struct Parts {
    uint32_t side;
    uint32_t crossing;
  };

  void for_each_group(const std::function<void(size_t)>& work) const;
  std::vector<Parts> split_states();
  Layout group_outputs(const std::vector<CircuitBuilder>& builders, std::span<const Parts> states) const;
  std::vector<std::vector<uint32_t>> place_outputs(const Layout& after, HalfRow& half_row) const;
  std::string key_of(uint32_t side, uint32_t crossing) const;

  const Layout& before_;
  PartTables parts_;
  Budget& budget_;

  StateTable layer_;
  uint32_t input_count_ = 0;
  std::vector<std::vector<uint32_t>> inputs_;  // by resting group
  std::vector<Matrix> matrices_;
  size_t side_bytes_ = 0;
};

}  // namespace statesum::sweep
