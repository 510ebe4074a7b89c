// Basic blocks, dominators and loops.
//
// The compiler and the optimizer write only structured code: each loop is a run of instructions that ends in
// its one jump back, and every other edge leads forwards. So the order of the blocks is a topological one,
// and one pass over them finds the dominators.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "program/bytecode/code.h"
#include "program/bytecode/instructions.h"

namespace statesum {

struct Loop {
  // It also holds the instructions that leave the loop, such as those before a `break`.
  Region span;

  uint32_t head() const { return span.begin; }
  uint32_t latch() const { return span.end - 1; }
};

class ControlFlow {
 public:
  struct Arrival {
    uint32_t from;
    bool writes_happen;
  };

  // An instruction within a `try` may lead to a handler, so it ends its block.
  struct Block {
    Region span;
    std::vector<Arrival> arrivals;
    std::optional<uint32_t>
        dominator;  // the nearest; none for the first block, and for one that no run reaches
  };

  // It holds until the code is changed.
  explicit ControlFlow(const Code& code);

  const Code& code() const { return code_; }
  const Block& block_of(uint32_t pc) const { return blocks_[block_indexes_[pc]]; }

  // Inner ones come first.
  const std::vector<Loop>& loops() const { return loops_; }

  // The innermost, or null.
  const Loop* loop_of(uint32_t pc) const;

  // Whether every way to `later` leads through `earlier`. False if there is no way.
  bool dominates(uint32_t earlier, uint32_t later) const;

  // Whether each pass that goes round comes to the instruction exactly once.
  bool runs_once_a_pass(const Loop& loop, uint32_t pc) const {
    return loop_of(pc) == &loop && dominates(pc, loop.latch());
  }

  // Whether a pass that is at the instruction may still go round.
  bool may_go_round(const Loop& loop, uint32_t pc) const;

  std::vector<Arrival> arrivals_at(uint32_t pc) const;

  // The edges from the region to instructions outside it, as (from, to).
  std::vector<std::pair<uint32_t, uint32_t>> exits_of(Region region) const;

 private:
  void find_blocks();
  void find_dominators();
  bool is_reached(uint32_t block) const { return block == 0 || blocks_[block].dominator; }

  const Code& code_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> block_indexes_;  // by instruction
  std::vector<Loop> loops_;
};

}  // namespace statesum
