// Compiles half a row for the split sweep: the circuits, and the layout that they lead to.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/platform/threads.h"
#include "sweep/circuits/circuit_builder.h"
#include "sweep/circuits/halves.h"
#include "sweep/circuits/joint.h"
#include "sweep/circuits/layout.h"

namespace statesum::sweep {

// The numbers of the parts that one side's rules, and the crossing ones, have been seen in.
struct PartTables {
  StateTable* side;
  StateTable* crossing;
};

// The reflections of groups of left parts, in the same order. New ones are numbered in the order of the left
// parts, so that a reflected layout is likely to be one that has been seen.
std::vector<Layout::Group> reflect_groups(std::vector<Layout::Group> groups, const StateMap& reflection,
                                          const StateTable& left, StateTable& right);

// The moving side's states, one cell at a time. A state is a side's part joined to a crossing part.
class HalfRowCompiler {
 public:
  HalfRowCompiler(const Layout& before, PartTables parts, Joint start, ThreadPool& threads, Budget& budget);

  uint32_t layer_size() const { return layer_.size(); }

  void add_cell(const Step& side, const Step& crossing, std::span<const Table> tables, Weightings& effects);

  // After the last cell of a right half, takes every state for its reflection. The moving side is then the
  // left, so the cells of the next row can follow.
  void reflect(const Reflection& reflection, StateTable& left_parts);

  // About how many states all the circuits have to follow for one more cell.
  double work_per_cell() const { return circuits_per_state_ * layer_.size(); }

  // Fills in all of the half row but its `after`, which is returned.
  Layout finish(HalfRow& half_row, Joint end, const Weightings& effects);

 private:
  using Builders = std::vector<std::unique_ptr<CircuitBuilder>>;  // by resting group

  struct Parts {
    uint32_t side;
    uint32_t crossing;
    uint64_t fixed_by;
  };

  // For each part of the moving side, its partners in ascending order, and the outputs of their circuits that
  // are its.
  struct Partners {
    std::vector<Layout::Link> links;
    std::vector<uint32_t> outputs;
    uint64_t fixed_by = 0;  // see Joint::Parts
  };

  void for_each_group(const std::function<void(size_t)>& work) const;
  std::vector<Parts> split_states(Joint& joint);
  std::vector<Partners> find_partners(const Builders& builders, std::span<const Parts> states) const;
  Layout group_outputs(std::span<const Partners> partners) const;
  std::vector<std::vector<uint32_t>> place_outputs(const Layout& after, std::span<const Partners> partners,
                                                   HalfRow& half_row) const;

  const Layout& before_;
  PartTables parts_;
  ThreadPool& threads_;
  Budget& budget_;

  std::vector<Layout::Group> next_moving_;
  StateTable layer_;
  std::vector<std::vector<uint32_t>> inputs_;  // by resting group
  std::vector<IndexedMatrix> matrices_;
  double circuits_per_state_ = 1;  // that hold it, on average over the first layer
};

}  // namespace statesum::sweep
