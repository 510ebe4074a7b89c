#include "sweep/circuits/stages.h"

#include <algorithm>
#include <numeric>

namespace statesum::sweep {
namespace {

using Operation = Circuit::Operation;

// The values of one stage, as disjoint sets: two are in one block if an operation has them both.
class Blocks {
 public:
  explicit Blocks(uint32_t values) : block_of_(values, kNone) {}

  // The most values that one block reads from earlier stages.
  uint32_t largest() const { return largest_; }

  void add(const Operation& operation) {
    const uint32_t block = find(operation.a);
    block_of_[operation.result] = operation.is_sum() ? unite(block, find(operation.b)) : block;
  }

  // Brings each block's operations together, without changing their order, and begins the next stage.
  void end_stage(std::span<Operation> stage) {
    std::vector<uint32_t> starts(parents_.size() + 1);
    for (const Operation& operation : stage) ++starts[find(operation.result) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    const std::vector<Operation> unsorted(stage.begin(), stage.end());
    for (const Operation& operation : unsorted) stage[starts[find(operation.result)]++] = operation;

    std::ranges::fill(block_of_, kNone);
    parents_.clear();
    sizes_.clear();
    largest_ = 0;
  }

 private:
  static constexpr uint32_t kNone = ~uint32_t{0};

  uint32_t find(uint32_t value) {
    uint32_t& block = block_of_[value];
    if (block == kNone) {
      block = parents_.size();
      parents_.push_back(block);
      sizes_.push_back(1);
    }
    while (parents_[block] != block) {
      parents_[block] = parents_[parents_[block]];
      block = parents_[block];
    }
    return block;
  }

  // The earlier block takes in the later, so that blocks keep the order of their first operations.
  uint32_t unite(uint32_t a, uint32_t b) {
    if (a == b) return a;
    if (a > b) std::swap(a, b);
    parents_[b] = a;
    sizes_[a] += sizes_[b];
    largest_ = std::max(largest_, sizes_[a]);
    return a;
  }

  std::vector<uint32_t> block_of_;  // by value
  std::vector<uint32_t> parents_;   // by block
  std::vector<uint32_t> sizes_;     // by block
  uint32_t largest_ = 0;
};

}  // namespace

void order_in_stages(std::vector<Operation>& operations, std::span<const uint32_t> cell_ends, uint32_t values,
                     uint32_t block_size) {
  Blocks blocks(values);
  size_t stage_begin = 0;
  size_t next = 0;
  for (const uint32_t end : cell_ends) {
    for (; next < end; ++next) blocks.add(operations[next]);
    if (blocks.largest() <= block_size && end < operations.size()) continue;

    blocks.end_stage(std::span(operations).subspan(stage_begin, end - stage_begin));
    stage_begin = end;
  }
}

}  // namespace statesum::sweep
