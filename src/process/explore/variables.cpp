#include "process/explore/variables.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

constexpr uint64_t kSampleBytes = 4'000'000;

uint64_t deep_hash(const Store& store, Value value, int depth) {
  constexpr int kDeepest = 4;
  if (value.is(Type::card)) return depth <= 1 ? deep_hash(store, pool_of(value), kDeepest - 1) : 0;
  if (!value.is_on_heap() || store.is_frozen(value)) return value.bits();

  uint64_t hash = store.object(value).tag;
  if (depth == kDeepest) return hash;
  for (const Value item : store.items(value)) hash = mix(hash, deep_hash(store, item, depth + 1));
  return hash;
}

std::string first_words(std::string_view text) {
  return shortened(std::string(text.substr(0, text.find('\n'))), 48);
}

std::string register_name(const Register& info, Value value) {
  std::string name = first_words(info.name);
  if (info.role == Register::Role::loop_position) return "position in " + name;
  if (info.role != Register::Role::loop_source) return name;
  return value.is_number() ? "passes left of " + name : name;
}

// The values that wait in the middle of an expression, as `2 * x` does in `2 * x + randint(0, 1)`. Each is
// named by the text of the last instruction that wrote it.
std::vector<Variable> partial_results(const Stack& stack) {
  std::vector<Variable> results;
  for (const Frame& frame : stack.frames) {
    const Code& code = *frame.code;
    for (const uint32_t reg : code.live[frame.pc]) {
      const Value value = stack.registers[frame.base + reg];
      if (code.is_prelude || !code.registers[reg].name.empty() || !value.is_number()) continue;

      uint32_t after = frame.pc;
      while (after > 0 && std::cmp_not_equal(code.instructions[after - 1].to, reg)) --after;
      if (after > 0 && code.spans[after - 1])
        results.push_back({first_words(code.spans[after - 1].text()), value});
    }
  }
  return results;
}

}  // namespace

std::vector<Variable> variables_of_state(Machine& machine) {
  const Stack& stack = machine.stack();
  std::vector<Variable> variables;
  const auto add = [&](std::string name, Value value) {
    if (value.is(Type::cell)) value = machine.store().items(value)[0];
    const bool is_shown = value.is_bound() && !value.is(Type::marker) && !value.is(Type::function);
    if (is_shown && !name.empty()) variables.push_back({std::move(name), value});
  };

  for (const Frame& frame : stack.frames) {
    for (size_t reg = 0; reg < frame.code->registers.size() && !frame.code->is_prelude; ++reg) {
      const Register& info = frame.code->registers[reg];
      const Value value = stack.registers[frame.base + reg];

      // A loop that only counts its passes has no position.
      const bool is_idle = info.role == Register::Role::loop_position &&
                           !stack.registers[frame.base + reg - 1].is_object() &&
                           !stack.registers[frame.base + reg - 1].is(Type::string);
      if (!is_idle) add(register_name(info, value), value);
    }
  }
  for (uint32_t global = 0; global < stack.globals.size(); ++global) {
    const std::string& name = machine.program().global_names()[global];
    if (machine.runtime().guesses.varies(global) && !name.starts_with('<')) add(name, stack.globals[global]);
  }
  return variables;
}

VariableCensus take_census(ProcessSource& source, Machine& machine, const StateTable& table) {
  const Store& store = machine.store();
  std::map<std::string, std::pair<VariableCensus::Entry, std::unordered_set<uint64_t>>> by_name;
  const uint64_t sample = std::min(kSampledStates, kSampleBytes / table.key(table.size() - 1).size() + 1);

  VariableCensus census;
  for (uint64_t node = 0; node < table.size(); node += table.size() / sample + 1) {
    if (place_of(table.key(node)) == Place::end) continue;
    source.load(table.key(node));
    ++census.sampled;

    std::vector<Variable> variables = variables_of_state(machine);
    std::ranges::move(partial_results(machine.stack()), std::back_inserter(variables));

    for (const auto& [name, value] : variables) {
      auto& [entry, hashes] = by_name[name];
      hashes.insert(deep_hash(store, value, 0));
      entry.name = name;
      entry.values = hashes.size();
      entry.is_counter |= value.is(Type::linear);
      if (!value.is_on_heap()) continue;
      entry.is_multiset |= store.object(value).scrambled;
      for (const Value item : store.items(value)) {
        const Undecided* kind = machine.runtime().kind_of(item);
        if (kind != nullptr && entry.description.kept_as.empty()) entry.description = kind->describe();
      }
    }
  }

  for (const auto& [name, counted] : by_name) census.variables.push_back(counted.first);
  std::ranges::stable_sort(census.variables, std::greater(), &VariableCensus::Entry::values);
  return census;
}

}  // namespace statesum
