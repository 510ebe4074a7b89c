#include "program/bytecode/control_flow.h"

#include <algorithm>
#include <set>

#include "base/collections.h"
#include "base/invariant.h"
#include "program/bytecode/instructions.h"

namespace statesum {

ControlFlow::ControlFlow(const Code& code) : code_(code) {
  find_blocks();
  find_dominators();
}

void ControlFlow::find_blocks() {
  const auto size = static_cast<uint32_t>(code_.instructions.size());
  std::vector<std::vector<Arrival>> arrivals(size + 1);
  std::vector<bool> begins_block(size + 1);
  begins_block[0] = true;

  for (uint32_t pc = 0; pc < size; ++pc) {
    if (!info_of(code_.instructions[pc].op).falls_through) begins_block[pc + 1] = true;
    for_each_successor(code_, pc, [&](uint32_t next, bool writes_happen) {
      arrivals[next].push_back({pc, writes_happen});
      if (!writes_happen) begins_block[pc + 1] = begins_block[next] = true;

      STATESUM_INVARIANT(next > pc || code_.instructions[pc].op == Op::jump);
      if (next <= pc) loops_.push_back({{next, pc + 1}});
    });
  }

  for (uint32_t pc = 0; pc < size; ++pc) {
    if (begins_block[pc]) blocks_.push_back({{pc, pc}, std::move(arrivals[pc])});
    ++blocks_.back().span.end;
    block_indexes_.push_back(blocks_.size() - 1);
  }
}

// A block's dominator is the nearest one that all the blocks before it have in common.
void ControlFlow::find_dominators() {
  for (uint32_t index = 1; index < blocks_.size(); ++index) {
    std::optional<uint32_t>& common = blocks_[index].dominator;
    for (const Arrival& arrival : blocks_[index].arrivals) {
      uint32_t other = block_indexes_[arrival.from];
      if (other >= index || !is_reached(other)) continue;

      common = common.value_or(other);
      while (*common != other) {
        uint32_t& later = *common > other ? *common : other;
        later = *blocks_[later].dominator;
      }
    }
  }
}

const Loop* ControlFlow::loop_of(uint32_t pc) const {
  const auto loop = std::ranges::find_if(loops_, [&](const Loop& each) { return each.span.holds(pc); });
  return loop == loops_.end() ? nullptr : &*loop;
}

bool ControlFlow::dominates(uint32_t earlier, uint32_t later) const {
  uint32_t block = block_indexes_[later];
  if (earlier > later || !is_reached(block)) return false;
  while (block > block_indexes_[earlier]) block = *blocks_[block].dominator;
  return block == block_indexes_[earlier];
}

bool ControlFlow::may_go_round(const Loop& loop, uint32_t pc) const {
  std::set<uint32_t> seen;
  for (std::vector<uint32_t> pending = {pc}; !pending.empty();) {
    const uint32_t here = take_last(pending);
    if (here == loop.latch()) return true;
    if (!loop.span.holds(here) || !seen.insert(here).second) continue;
    for_each_successor(code_, here, [&](uint32_t next, bool) { pending.push_back(next); });
  }
  return false;
}

std::vector<ControlFlow::Arrival> ControlFlow::arrivals_at(uint32_t pc) const {
  return block_of(pc).span.begin == pc ? block_of(pc).arrivals : std::vector<Arrival>{{pc - 1, true}};
}

std::vector<std::pair<uint32_t, uint32_t>> ControlFlow::exits_of(Region region) const {
  std::vector<std::pair<uint32_t, uint32_t>> exits;
  for (uint32_t pc = region.begin; pc < region.end; ++pc) {
    for_each_successor(code_, pc, [&](uint32_t next, bool) {
      if (!region.holds(next)) exits.emplace_back(pc, next);
    });
  }
  return exits;
}

}  // namespace statesum
