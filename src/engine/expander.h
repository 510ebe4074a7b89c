#pragma once

#include <vector>

#include "engine/source.h"
#include "engine/state_table.h"

namespace statesum {

// Asks a source for successors a batch at a time, and numbers them in a table.
class Expander {
 public:
  static constexpr size_t kBatch = 128;

  Expander(Source& source, StateTable& table, Budget& budget)
      : source_(source), table_(table), budget_(budget) {}

  // Adds a node to `rows` for each of the first few of these states, with edges to the table's numbers.
  // Gives how many it did, which is at least one.
  size_t expand(std::span<const NodeId> states, Graph& rows);

  // The same for the states of the table from `first` on. One that ends a run or begins a clock gets no
  // edges.
  void expand_from(NodeId first, Graph& rows);

 private:
  Source& source_;
  StateTable& table_;
  Budget& budget_;

  std::vector<NodeId> batch_;
  std::vector<std::string_view> keys_;
  Transitions transitions_;
};

// Whether a state has successors in its own stage.
inline bool goes_on(std::string_view state) {
  return place_of(state) != Place::end && place_of(state) != Place::clock_entry;
}

// Adds a node to `rows` for each state of the batch, whose hashes must have been found.
void number_successors(const Transitions& batch, StateTable& table, Graph& rows);

}  // namespace statesum
