#include "process/explore/variables.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "base/hash.h"
#include "base/text.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

constexpr uint64_t kFewestSampled = 20;

// A prime above any sample's size. Steps of that length visit all its states, spread out from the start.
constexpr uint64_t kStride = 1'000'003;

constexpr std::string_view kPositionIn = "position in ";
constexpr std::string_view kPassesLeftOf = "passes left of ";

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
  if (info.role == Register::Role::loop_position) return std::string(kPositionIn) + name;
  if (info.role != Register::Role::loop_source) return name;
  return value.is_number() ? std::string(kPassesLeftOf) + name : name;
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

// Of all that is held under no name, as it is while a call such as `sample(deck, 7)` is under way.
uint64_t hash_of_nameless(const Store& store, const Stack& stack) {
  uint64_t hash = 0;
  for (const Frame& frame : stack.frames) {
    for (const uint32_t reg : frame.code->live[frame.pc]) {
      if (frame.code->is_prelude || frame.code->registers[reg].name.empty())
        hash = mix(hash, deep_hash(store, stack.registers[frame.base + reg], 0));
    }
  }
  return hash;
}

class CensusTaker {
 public:
  explicit CensusTaker(Machine& machine) : machine_(machine), store_(machine.store()) {}

  // The one that the machine has been set to.
  void count_state() {
    const Stack& stack = machine_.stack();
    const Site site = stack.user_frame().site();
    ++states_at_[site];
    for (const Variable& variable : variables_of_state(machine_)) count(variable);
    for (const Variable& variable : partial_results(stack)) count(variable).is_partial = true;
    nameless_at_[site].insert(hash_of_nameless(store_, stack));
  }

  // What has no name is listed by its place, and only if it accounts for more states than any variable.
  std::vector<VariableCensus::Entry> variables() const {
    std::vector<VariableCensus::Entry> entries;
    uint64_t most = 1;
    for (const auto& [name, counted] : by_name_)
      most = std::max(most, entries.emplace_back(counted.first).values);
    for (const auto& [site, hashes] : nameless_at_) {
      const Span place = machine_.program().span_of(site);
      if (place && hashes.size() > most)
        entries.push_back({.name = first_words(place.text()), .values = hashes.size(), .is_nameless = true});
    }
    std::ranges::stable_sort(entries, std::greater(), &VariableCensus::Entry::values);
    return entries;
  }

  Span busiest_place() const {
    const auto busiest =
        std::ranges::max_element(states_at_, {}, [](const auto& each) { return each.second; });
    return busiest == states_at_.end() ? Span() : machine_.program().span_of(busiest->first);
  }

 private:
  VariableCensus::Entry& count(const Variable& variable) {
    const std::string& name = variable.name;
    const Value value = variable.value;
    auto& [entry, hashes] = by_name_[name];
    hashes.insert(deep_hash(store_, value, 0));
    entry.name = name;
    entry.values = hashes.size();
    entry.is_loop_progress = name.starts_with(kPositionIn) || name.starts_with(kPassesLeftOf);
    entry.is_counter |= value.is(Type::linear);
    if (!value.is(Type::none)) entry.type = value.type();
    if (value.is(Type::card) || value.is(Type::linear) || value.is(Type::numeral)) describe_by(value, entry);
    if (!value.is_on_heap()) return entry;

    entry.is_multiset |= store_.object(value).scrambled;
    for (const Value item : store_.items(value)) describe_by(item, entry);
    return entry;
  }

  void describe_by(Value value, VariableCensus::Entry& entry) const {
    // A draw that is yet to be made costs nothing. It is those that have been made that do.
    if (value.is(Type::card) && store_.object(pool_of(value)).flavor == Flavor::postponed) return;
    const Undecided* kind = machine_.runtime().kind_of(value);
    if (kind != nullptr && entry.description.kept_as.empty())
      entry.description = kind->describe(store_, value);
  }

  Machine& machine_;
  const Store& store_;
  std::map<std::string, std::pair<VariableCensus::Entry, std::unordered_set<uint64_t>>> by_name_;
  std::map<Site, std::unordered_set<uint64_t>> nameless_at_;
  std::map<Site, uint64_t> states_at_;
};

}  // namespace

std::vector<Variable> variables_of_state(Machine& machine) {
  const Stack& stack = machine.stack();
  std::vector<Variable> variables;
  const auto add = [&](std::string name, Value value, const Frame* frame = nullptr,
                       const Register* place = nullptr) {
    if (value.is(Type::cell)) value = machine.store().items(value)[0];
    const bool is_shown = value.is_bound() && !value.is(Type::marker) && !value.is(Type::function);
    if (is_shown && !name.empty()) variables.push_back({std::move(name), value, frame, place});
  };

  for (const Frame& frame : stack.frames) {
    for (size_t reg = 0; reg < frame.code->registers.size() && !frame.code->is_prelude; ++reg) {
      const Register& info = frame.code->registers[reg];
      const Value value = stack.registers[frame.base + reg];
      if (!value.is_bound() || info.name.empty()) continue;

      // A loop that only counts its passes has no position.
      const bool is_idle = info.role == Register::Role::loop_position &&
                           !stack.registers[frame.base + reg - 1].is_object() &&
                           !stack.registers[frame.base + reg - 1].is(Type::string);
      if (!is_idle) add(register_name(info, value), value, &frame, &info);
    }
  }
  for (uint32_t global = 0; global < stack.globals.size(); ++global) {
    const std::string& name = machine.program().global_names()[global];
    if (machine.runtime().guesses.varies(global) && !name.starts_with('<')) add(name, stack.globals[global]);
  }
  return variables;
}

VariableCensus take_census(ProcessSource& source, Machine& machine, std::span<const std::string> states,
                           double seconds) {
  const Budget& budget = machine.store().budget();
  const double deadline = budget.seconds_spent() + seconds;
  CensusTaker taker(machine);

  VariableCensus census;
  for (uint64_t step = 0; step < states.size(); ++step) {
    if (census.sampled >= kFewestSampled && budget.seconds_spent() > deadline) break;
    const std::string& state = states[step * kStride % states.size()];
    if (place_of(state) == Place::end) {
      ++census.ends;
      continue;
    }
    source.load(state);
    taker.count_state();
    ++census.sampled;
  }
  census.variables = taker.variables();
  census.busiest_place = taker.busiest_place();
  return census;
}

}  // namespace statesum
