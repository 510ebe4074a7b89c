// Functions of the cells, as decision diagrams that test cells in the order of the sweep.
//
// The nodes that a diagram has between two cells are the ways in which the cells so far can still matter to
// it. So a diagram is the smallest automaton for its function, whatever code computed that function.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/state_table.h"
#include "program/values/value.h"

namespace statesum::lattice {

// Equal functions have equal numbers.
using Diagram = uint32_t;

using Function = std::function<Value(ValueSpan)>;

// The kinds of value that something may have, as bits.
enum Sorts : uint8_t {
  kBoolean = 1,
  kNumber = 2,  // finite, and not a boolean
  kOther = 4,
};

uint8_t sort_of(Value constant);

// An associative and commutative operation.
struct Fold {
  Value start;
  Value absorbing;  // once it is reached, the other operands do not matter; unbound if there is none
  std::function<Value(Value, Value)> step;
};

class Diagrams {
 public:
  static constexpr uint32_t kNoCell = ~uint32_t{0};

  explicit Diagrams(Budget& budget);
  ~Diagrams();

  // How many values every cell may take. It is set before the first diagram that is no constant.
  uint32_t choices() const { return choices_; }
  void set_choices(uint32_t choices) { choices_ = choices; }

  // It is told the shape of each automaton that a diagram is built from; see shapes.h.
  struct Watcher {
    std::function<uint32_t()> width;
    std::function<uint64_t(Value)> hash_of;

    // The results that are small integers are left out of the shape, and listed instead.
    std::function<void(uint64_t shape, std::span<const int64_t> numbers, uint64_t edges)> on_shape;
  };

  void watch(Watcher watcher) { watcher_ = std::move(watcher); }
  const std::optional<Watcher>& watcher() const { return watcher_; }

  // Once it has followed that many edges in all, it throws TooManyEdges.
  struct TooManyEdges {};
  void limit_edges(uint64_t edges) { edges_left_ = edges; }
  uint64_t edges_left() const { return edges_left_; }

  Diagram constant(Value value);
  Diagram branch(uint32_t cell, std::span<const Diagram> children);

  // The value at the index of the cell's choice.
  Diagram lookup(uint32_t cell, ValueSpan values);

  bool is_constant(Diagram diagram) const { return first_cell(diagram) == kNoCell; }
  Value value(Diagram constant) const;

  uint32_t first_cell(Diagram diagram) const { return facts_[diagram].first_cell; }
  uint32_t last_cell(Diagram diagram) const { return facts_[diagram].last_cell; }
  uint8_t sorts(Diagram diagram) const { return facts_[diagram].sorts; }

  // What is left once the cell has made that choice. No earlier cell may still be open.
  Diagram given(Diagram diagram, uint32_t cell, uint32_t choice) const;

  std::vector<Diagram> nodes(Diagram diagram) const;   // constants included
  std::vector<uint32_t> cells(Diagram diagram) const;  // those that it depends on, ascending
  Values values(Diagram diagram) const;

  // Both give up once they have followed more than `limit` edges.
  std::optional<Diagram> combine(std::span<const Diagram> operands, const Function& function, size_t limit);
  std::optional<Diagram> fold(std::vector<Diagram> operands, const Fold& fold, size_t limit);

  // For diagrams of booleans with a handful of paths, which are most that a trace meets. These give what the
  // two above would at a fraction of the cost, or else nothing.
  std::optional<Diagram> tiny_conjunction(Diagram a, Diagram b);
  std::optional<Diagram> tiny_negation(Diagram a);

 private:
  struct Facts {
    uint32_t first_cell;
    uint32_t last_cell;
    uint8_t sorts;
  };

  struct Workspace;

  template <class Reader>
  std::optional<Diagram> unfold(Reader automaton, std::span<const uint32_t> start, size_t limit);
  template <class Reader>
  bool list_states(Reader& automaton, Workspace& work, size_t limit);
  Diagram build_nodes(Workspace& work);

  template <class Settle>
  std::optional<Diagram> descend(Diagram a, Diagram b, const Settle& settle, int& steps_left);

  Diagram intern(Facts facts);
  uint32_t word(Diagram diagram, size_t index) const;

  uint32_t choices_ = 1;
  uint64_t edges_left_ = UINT64_MAX;
  std::optional<Watcher> watcher_;
  Budget& budget_;
  StateTable nodes_;  // a cell and its children, or `kNoCell` and the two halves of a value
  std::vector<Facts> facts_;
  std::vector<uint32_t> key_;

  std::unique_ptr<Workspace> workspace_;
  mutable std::vector<bool> is_seen_;  // by node; all false between calls
};

}  // namespace statesum::lattice
