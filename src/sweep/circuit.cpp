#include "sweep/circuit.h"

#include <algorithm>

namespace statesum::sweep {
namespace {

// A weight's bounds are a rounding wide, cutting the low one to a double loses two, and the product one.
constexpr uint32_t kRoundingsToScale = 4;

bool is_sum(const Circuit::Operation& operation) {
  return (operation.b & Circuit::kScaled) == 0;
}

// Drops the operations that no output needs, and counts how often each value is then read.
std::vector<uint32_t> prune(Circuit& circuit, size_t values) {
  std::vector<uint32_t> uses(values);
  for (const uint32_t value : circuit.outputs) {
    if (value != kPadding) ++uses[value];
  }
  for (auto operation = circuit.operations.rbegin(); operation != circuit.operations.rend(); ++operation) {
    if (uses[operation->result] == 0) continue;
    ++uses[operation->a];
    if (is_sum(*operation)) ++uses[operation->b];
  }
  std::erase_if(circuit.operations, [&](const auto& operation) { return uses[operation.result] == 0; });
  return uses;
}

void assign_slots(Circuit& circuit, std::vector<uint32_t> uses) {
  std::vector<uint32_t> slot_of(uses.size());
  std::vector<uint32_t> vacant;
  circuit.slots = Circuit::kTrashSlot + 1;

  const auto read = [&](uint32_t value) {
    if (--uses[value] == 0) vacant.push_back(slot_of[value]);
    return slot_of[value];
  };
  const auto write = [&](uint32_t value) {
    if (vacant.empty()) vacant.push_back(circuit.slots++);
    slot_of[value] = vacant.back();
    vacant.pop_back();
    return slot_of[value];
  };

  for (uint32_t& value : circuit.inputs) {
    value = value == kPadding || uses[value] == 0 ? Circuit::kTrashSlot : write(value);
  }
  for (Circuit::Operation& operation : circuit.operations) {
    operation.a = read(operation.a);
    if (is_sum(operation)) operation.b = read(operation.b);
    operation.result = write(operation.result);
  }
  for (uint32_t& value : circuit.outputs) value = value == kPadding ? Circuit::kZeroSlot : slot_of[value];
}

}  // namespace

CircuitBuilder::CircuitBuilder(std::span<const uint32_t> inputs, uint32_t layer_size)
    : values_(layer_size, kPadding), roundings_(inputs.size()), last_use_(inputs.size()) {
  for (uint32_t value = 0; value < inputs.size(); ++value) {
    if (inputs[value] != kPadding) values_[inputs[value]] = value;
    circuit_.inputs.push_back(inputs[value] == kPadding ? kPadding : value);
  }
}

// The entries of one source are applied one after another, so a repeated sum is nearly always the latest
// one that was made with its first term. Remembering that one is much cheaper than a hash table.
uint32_t CircuitBuilder::emit(uint32_t a, uint32_t b) {
  if (last_use_[a].b == b) return last_use_[a].result;

  const Circuit::Operation operation{static_cast<uint32_t>(roundings_.size()), a, b};
  circuit_.operations.push_back(operation);
  roundings_.push_back(is_sum(operation) ? std::max(roundings_[a], roundings_[b]) + 1
                                         : roundings_[a] + kRoundingsToScale);
  last_use_[a] = {b, operation.result};
  last_use_.emplace_back();
  return operation.result;
}

uint32_t CircuitBuilder::settle(Pending pending) {
  if (pending.effect == kNoEffect) return pending.value;
  return emit(pending.value, Circuit::kScaled | pending.effect);
}

void CircuitBuilder::apply(const Matrix& matrix) {
  std::vector<Pending> sums(matrix.targets);
  for (const Entry& entry : matrix.entries) {
    const Pending term{values_[entry.source], entry.label};
    if (term.value == kPadding) continue;
    ++entries_followed_;

    Pending& sum = sums[entry.target];
    if (sum.value == kPadding) {
      sum = term;
    } else if (sum.effect == term.effect) {
      sum.value = emit(sum.value, term.value);
    } else {
      const uint32_t so_far = settle(sum);
      sum = {emit(so_far, settle(term))};
    }
  }

  values_.resize(matrix.targets);
  std::ranges::transform(sums, values_.begin(), [&](Pending sum) { return settle(sum); });
}

std::vector<uint32_t> CircuitBuilder::reached() const {
  std::vector<uint32_t> states;
  for (uint32_t state = 0; state < values_.size(); ++state) {
    if (values_[state] != kPadding) states.push_back(state);
  }
  return states;
}

Circuit CircuitBuilder::finish(std::span<const uint32_t> outputs) && {
  for (const uint32_t state : outputs) {
    circuit_.outputs.push_back(state == kPadding ? kPadding : values_[state]);
    if (state != kPadding) circuit_.roundings = std::max(circuit_.roundings, roundings_[values_[state]]);
  }
  assign_slots(circuit_, prune(circuit_, roundings_.size()));
  circuit_.operations.shrink_to_fit();
  return std::move(circuit_);
}

}  // namespace statesum::sweep
