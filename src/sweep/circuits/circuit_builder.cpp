#include "sweep/circuits/circuit_builder.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/collections.h"
#include "base/failure.h"
#include "base/invariant.h"
#include "sweep/circuits/stages.h"

namespace statesum::sweep {
namespace {

// A weight's bounds are a rounding wide, cutting the low one to a double loses two, and the product one.
constexpr uint32_t kRoundingsToScale = 4;

// A block of this many values, and what grows from them in a cell or two, fits in 32 KB.
constexpr uint32_t kBlockSize = 128;

// Fewer values than this are in the first-level cache anyway, and do not repay the ordering.
constexpr size_t kWorthStages = 512;

// Drops the operations that no output needs, and counts how often each value is then read.
std::vector<uint32_t> prune(Circuit& circuit, size_t values) {
  std::vector<uint32_t> uses(values);
  for (const uint32_t value : circuit.outputs) {
    if (value != kPadding) ++uses[value];
  }
  for (auto operation = circuit.operations.rbegin(); operation != circuit.operations.rend(); ++operation) {
    if (uses[operation->result] == 0) continue;
    ++uses[operation->a];
    if (operation->is_sum()) ++uses[operation->b];
  }
  std::erase_if(circuit.operations, [&](const auto& operation) { return uses[operation.result] == 0; });
  return uses;
}

// The circuit is still on values, of which the inputs come first.
double gain_of(const Circuit& circuit, size_t values, std::span<const double> weights) {
  std::vector<double> gains(values, 1);
  for (const Circuit::Operation& each : circuit.operations) {
    gains[each.result] =
        each.is_sum() ? gains[each.a] + gains[each.b] : gains[each.a] * weights[each.b - Circuit::kScaled];
  }

  double largest = 0;
  for (const uint32_t value : circuit.outputs) {
    if (value != kPadding) largest = std::max(largest, gains[value]);
  }
  return largest;
}

void pack_if_possible(Circuit& circuit) {
  if (circuit.slots * kLineWords > 1U << Circuit::PackedSum::kBits) return;
  if (!std::ranges::all_of(circuit.operations, &Circuit::Operation::is_sum)) return;

  circuit.packed_sums.reserve(circuit.operations.size());
  for (const Circuit::Operation& sum : circuit.operations) circuit.packed_sums.emplace_back(sum);
  circuit.operations.clear();
}

void assign_slots(Circuit& circuit, std::vector<uint32_t> uses) {
  std::vector<uint32_t> slot_of(uses.size());
  std::vector<uint32_t> vacant;
  circuit.slots = Circuit::kTrashSlot / kLineWords + 1;

  const auto read = [&](uint32_t value) {
    STATESUM_INVARIANT(uses[value] > 0 && slot_of[value] > Circuit::kTrashSlot);  // written before it is read
    if (--uses[value] == 0) vacant.push_back(slot_of[value]);
    return slot_of[value];
  };
  const auto write = [&](uint32_t value) {
    if (vacant.empty()) vacant.push_back(kLineWords * circuit.slots++);
    slot_of[value] = take_last(vacant);
    return slot_of[value];
  };

  for (uint32_t& value : circuit.inputs) {
    value = value == kPadding || uses[value] == 0 ? Circuit::kTrashSlot : write(value);
  }
  for (Circuit::Operation& operation : circuit.operations) {
    operation.a = read(operation.a);
    if (operation.is_sum()) operation.b = read(operation.b);
    operation.result = write(operation.result);
  }
  for (uint32_t& value : circuit.outputs) value = value == kPadding ? Circuit::kZeroSlot : slot_of[value];
}

}  // namespace

IndexedMatrix::IndexedMatrix(Matrix entries) : matrix(std::move(entries)), starts(matrix.sources + 1) {
  STATESUM_INVARIANT(std::ranges::is_sorted(matrix.entries, {}, &Entry::source));
  for (const Entry& entry : matrix.entries) ++starts[entry.source + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
}

CircuitBuilder::CircuitBuilder(std::span<const uint32_t> inputs, std::span<const IndexedMatrix> matrices,
                               Budget& budget)
    : roundings_(inputs.size()), last_use_(inputs.size()) {
  uint32_t widest = matrices.back().matrix.targets;
  for (const IndexedMatrix& each : matrices) widest = std::max(widest, each.matrix.sources);
  sums_.resize(widest);
  has_sum_.resize(widest / 64 + 1);

  for (uint32_t value = 0; value < inputs.size(); ++value) {
    circuit_.inputs.push_back(inputs[value] == kPadding ? kPadding : value);
    if (inputs[value] != kPadding) add_term(inputs[value], {value});
  }
  end_layer();

  for (const auto& [matrix, starts] : matrices) {
    budget.poll();
    for (size_t index = 0; index < reached_.size(); ++index) {
      const uint32_t source = reached_[index];
      entries_followed_ += starts[source + 1] - starts[source];
      for (uint32_t entry = starts[source]; entry < starts[source + 1]; ++entry)
        add_term(matrix.entries[entry].target, {values_[index], matrix.entries[entry].label});
    }
    end_layer();
  }

  // Many builders wait for their outputs at once.
  sums_ = std::vector<Pending>();
  last_use_ = std::vector<Known>();
}

void CircuitBuilder::add_term(uint32_t state, Pending term) {
  Pending& sum = sums_[state];
  if (sum.value == kPadding) {
    sum = term;
    has_sum_[state / 64] |= uint64_t{1} << state % 64;
  } else if (sum.effect == term.effect) {
    sum.value = emit(sum.value, term.value);
  } else {
    const uint32_t so_far = settle(sum);
    sum = {emit(so_far, settle(term))};
  }
}

void CircuitBuilder::end_layer() {
  reached_.clear();
  values_.clear();
  for (size_t word = 0; word < has_sum_.size(); ++word) {
    for (uint64_t bits = std::exchange(has_sum_[word], 0); bits != 0; bits &= bits - 1) {
      reached_.push_back(64 * word + std::countr_zero(bits));
      values_.push_back(settle(std::exchange(sums_[reached_.back()], {})));
    }
  }
  cell_ends_.push_back(circuit_.operations.size());
}

// The entries of one source are applied one after another, so a repeated sum is nearly always the latest
// one that was made with its first term. Remembering that one is much cheaper than a hash table.
uint32_t CircuitBuilder::emit(uint32_t a, uint32_t b) {
  if (last_use_[a].b == b) return last_use_[a].result;

  const Circuit::Operation operation{static_cast<uint32_t>(roundings_.size()), a, b};
  circuit_.operations.push_back(operation);
  roundings_.push_back(operation.is_sum() ? std::max(roundings_[a], roundings_[b]) + 1
                                          : roundings_[a] + kRoundingsToScale);
  last_use_[a] = {b, operation.result};
  last_use_.emplace_back();
  return operation.result;
}

uint32_t CircuitBuilder::settle(Pending pending) {
  if (pending.effect == kNoEffect) return pending.value;
  return emit(pending.value, Circuit::kScaled | pending.effect);
}

Circuit CircuitBuilder::finish(std::span<const uint32_t> outputs, uint32_t lanes,
                               std::span<const double> weights) && {
  STATESUM_INVARIANT(circuit_.inputs.size() % lanes == 0 && outputs.size() % lanes == 0);
  circuit_.lanes = lanes;
  for (const uint32_t index : outputs) {
    circuit_.outputs.push_back(index == kPadding ? kPadding : values_[index]);
    if (index != kPadding) circuit_.roundings = std::max(circuit_.roundings, roundings_[values_[index]]);
  }

  circuit_.only_renames = cell_ends_.front() == cell_ends_.back();
  circuit_.gain = gain_of(circuit_, roundings_.size(), weights);
  if (roundings_.size() >= Circuit::kScaled / kLineWords) throw too_large("half a row has too many states");
  if (circuit_.inputs.size() > kWorthStages)
    order_in_stages(circuit_.operations, cell_ends_, roundings_.size(), kBlockSize);
  assign_slots(circuit_, prune(circuit_, roundings_.size()));
  pack_if_possible(circuit_);
  circuit_.operations.shrink_to_fit();
  return std::move(circuit_);
}

}  // namespace statesum::sweep
