// `score += randint(1, w)` in O(1) edges for each state, in place of w.
//
// The draw leads to an interval of states that differ only in `score`. Cut the integers into blocks whose
// size is the largest power of two that fits in the interval. The interval is then the end of one block,
// perhaps a whole block, and the start of another. A *rising window* at x stands for x and the rest of its
// block: it has an edge for x itself and one to the window at x + 1. A falling window goes down likewise. All
// draws share these states, and every weight is added, never subtracted as in a sliding sum.
#pragma once

#include "process/steps/stepper.h"

namespace statesum {

class Windows : public Expansion {
 public:
  explicit Windows(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  size_t expand(std::span<const std::string_view> states) override;
  bool branch(const Draw& draw) override;

  // The draws that have led to windows.
  const std::set<Site>& sites() const { return sites_; }

 private:
  void add_window(unsigned char kind, int64_t first);

  Stepper& stepper_;
  Machine& machine_;
  Snapshot snapshot_;
  std::set<Site> sites_;
};

}  // namespace statesum
