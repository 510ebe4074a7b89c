// A connection, compiled into one step for each cell.
//
// A vertex has a *slot* in the frontier from the first cell that concerns it to the last. A state says which
// slots are in one group, by giving each a label: 0 if its vertex is not there, and otherwise the group's
// number in the order of first appearance. That form is canonical, and the label of slot i is at most i + 1.
#pragma once

#include <cstdint>
#include <vector>

#include "sweep/rules/connection.h"

namespace statesum::sweep {

constexpr size_t kMostSlots = 250;

// Of a cut down the lattice. A vertex is on the side of all the cells that concern it.
enum class Side : uint8_t { left, right, both };

struct Cut {
  uint32_t cols = 1;
  uint32_t left_cols = 1;

  Side side_of(uint32_t cell) const { return cell % cols < left_cols ? Side::left : Side::right; }
  bool begins_half(uint32_t cell) const { return cell % cols == 0 || cell % cols == left_cols; }
};

struct LinkStep {
  struct Join {
    uint8_t a;
    uint8_t b;

    auto operator<=>(const Join&) const = default;
  };

  // What one choice of the cell does.
  struct Case {
    std::vector<uint8_t> entering;  // for each new slot, 1 if its vertex is there
    std::vector<Join> joins;

    auto operator<=>(const Case&) const = default;
  };

  Network::Count count = Network::Count::groups;
  CountRule rule;

  uint8_t slots_before = 0;
  std::vector<Case> cases;    // by choice
  std::vector<uint8_t> kept;  // the slots that stay, in their new order
  std::vector<Side> sides;    // by slot, the new ones included

  // For a contact: whether vertex 0, and vertex 1, will get no more links.
  std::vector<uint8_t> is_complete;

  // For marked groups: whether each new slot has a mark. A state says for each slot whether its group has
  // one.
  std::vector<uint8_t> marks;

  // The first step reads no state, and the last writes none.
  bool is_first = false;
  bool is_last = false;

  // Where its words begin within a state.
  uint32_t word_before = 0;
  uint32_t word_after = 0;

  auto operator<=>(const LinkStep&) const = default;
};

// Gives the steps of the cells in turn.
class LinkCompiler {
 public:
  LinkCompiler(const Connection& connection, uint32_t cells, Cut cut);

  // `word` is where its part of the state begins after the cell.
  LinkStep next(uint32_t choices, uint32_t word);

 private:
  LinkStep::Case case_of(uint32_t choice) const;
  uint8_t slot_of(uint32_t vertex) const;

  const Connection& connection_;
  const Network& network_;

  std::vector<std::vector<uint32_t>> entering_;  // by cell
  std::vector<std::vector<uint32_t>> links_;     // by cell
  std::vector<uint32_t> last_cell_;              // by vertex
  std::vector<Side> sides_;                      // by vertex

  uint32_t cell_ = 0;
  uint32_t word_ = 0;
  std::vector<uint32_t> slots_;  // their vertices
};

}  // namespace statesum::sweep
