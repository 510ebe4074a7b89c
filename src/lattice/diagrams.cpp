#include "lattice/diagrams.h"
#include "lattice/shapes.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>
#include <unordered_set>

namespace statesum::lattice {
namespace {

using Words = std::vector<uint32_t>;

std::string_view as_key(const Words& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

void report_shape(const Diagrams& diagrams, Automaton automaton, const std::vector<Diagram>& results) {
  const Diagrams::Watcher& watcher = *diagrams.watcher();
  std::vector<uint64_t> hashes(results.size());
  std::set<int64_t> numbers;

  const auto result_at = [&](size_t state) {
    return automaton.cells[state] == Diagrams::kNoCell ? diagrams.value(results[state]) : Value();
  };
  for (size_t state = 0; state < results.size(); ++state) {
    if (result_at(state).is_small()) numbers.insert(result_at(state).as_small());
  }
  const std::vector<int64_t> listed(numbers.begin(), numbers.end());

  for (size_t state = 0; state < results.size(); ++state) {
    const Value result = result_at(state);
    hashes[state] = result.is_small() ? std::ranges::lower_bound(listed, result.as_small()) - listed.begin()
                                      : watcher.hash_of(result);
  }
  automaton.results = hashes;
  watcher.on_shape(shape_of(automaton, watcher.width()), listed, automaton.edges.size());
}

// Builds the diagram of an automaton. `next_cell(state)` gives the next cell that a state reads, or else
// `kNoCell`, and then `result(state)` is its value. `read(state, cell, choice)` moves a state on.
template <class Reader>
std::optional<Diagram> unfold(Diagrams& diagrams, Reader automaton, Words state, size_t limit,
                              Budget& budget) {
  const uint32_t choices = diagrams.choices();
  StateTable states(budget);
  states.intern(as_key(state));

  Words cells;
  Words first_edge;
  Words edges;
  std::vector<Diagram> results;
  Words next;
  for (uint32_t id = 0; id < states.size(); ++id) {
    budget.poll();
    const std::string_view key = states.key(id);
    state.resize(key.size() / sizeof(uint32_t));
    std::memcpy(state.data(), key.data(), key.size());

    const uint32_t cell = automaton.next_cell(state);
    cells.push_back(cell);
    first_edge.push_back(edges.size());
    results.push_back(cell == Diagrams::kNoCell ? diagrams.constant(automaton.result(state)) : 0);
    if (cell == Diagrams::kNoCell) continue;

    if (edges.size() + choices > limit) return std::nullopt;
    for (uint32_t choice = 0; choice < choices; ++choice) {
      next = state;
      automaton.read(next, cell, choice);
      edges.push_back(states.intern(as_key(next)));
    }
  }

  if (diagrams.watcher()) report_shape(diagrams, {cells, first_edge, edges, {}, choices}, results);

  Words order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](uint32_t id) { return cells[id]; });
  next.resize(choices);
  for (const uint32_t id : order) {
    if (cells[id] == Diagrams::kNoCell) continue;
    for (uint32_t choice = 0; choice < choices; ++choice)
      next[choice] = results[edges[first_edge[id] + choice]];
    results[id] = diagrams.branch(cells[id], next);
  }
  return results[0];
}

// A state is what is left of each operand.
struct Combining {
  const Diagrams& diagrams;
  const Function& function;

  uint32_t next_cell(const Words& state) const {
    uint32_t cell = Diagrams::kNoCell;
    for (const Diagram operand : state) cell = std::min(cell, diagrams.first_cell(operand));
    return cell;
  }

  void read(Words& state, uint32_t cell, uint32_t choice) const {
    for (Diagram& operand : state) operand = diagrams.given(operand, cell, choice);
  }

  Value result(const Words& state) const {
    Values arguments;
    for (const Diagram operand : state) arguments.push_back(diagrams.value(operand));
    return function(arguments);
  }
};

// A state is the result of the operands that have ended, the number that have begun, and the rest of those.
struct Folding {
  static constexpr size_t kResult = 0;
  static constexpr size_t kBegun = 1;
  static constexpr size_t kOpen = 2;

  Diagrams& diagrams;
  const Fold& fold;
  const std::vector<Diagram>& operands;  // by first cell

  uint32_t next_cell(const Words& state) const {
    const bool all_begun = state[kBegun] == operands.size();
    uint32_t cell = all_begun ? Diagrams::kNoCell : diagrams.first_cell(operands[state[kBegun]]);
    for (size_t index = kOpen; index < state.size(); ++index) {
      cell = std::min(cell, diagrams.first_cell(state[index]));
    }
    return cell;
  }

  void read(Words& state, uint32_t cell, uint32_t choice) const {
    while (state[kBegun] < operands.size() && diagrams.first_cell(operands[state[kBegun]]) == cell) {
      const Diagram operand = operands[state[kBegun]++];
      state.push_back(operand);
    }

    const Value before = result(state);
    Value after = before;
    size_t kept = kOpen;
    for (size_t index = kOpen; index < state.size(); ++index) {
      const Diagram rest = diagrams.given(state[index], cell, choice);
      if (diagrams.is_constant(rest)) {
        after = fold.step(after, diagrams.value(rest));
      } else {
        state[kept++] = rest;
      }
    }

    state.resize(after == fold.absorbing ? kOpen : kept);
    if (after == fold.absorbing) state[kBegun] = operands.size();
    if (after != before) state[kResult] = diagrams.constant(after);
    std::sort(state.begin() + kOpen, state.end());
  }

  Value result(const Words& state) const { return diagrams.value(state[kResult]); }
};

}  // namespace

uint8_t sort_of(Value constant) {
  if (constant.is(Type::boolean)) return kBoolean;
  return constant.is_finite() ? kNumber : kOther;
}

uint32_t Diagrams::word(Diagram diagram, size_t index) const {
  uint32_t word = 0;
  std::memcpy(&word, nodes_.key(diagram).data() + index * sizeof word, sizeof word);
  return word;
}

Diagram Diagrams::intern(Facts facts) {
  const Diagram diagram = nodes_.intern(as_key(key_));
  if (diagram == facts_.size()) facts_.push_back(facts);
  return diagram;
}

Diagram Diagrams::constant(Value value) {
  key_ = {kNoCell, static_cast<uint32_t>(value.bits()), static_cast<uint32_t>(value.bits() >> 32)};
  return intern({kNoCell, 0, sort_of(value)});
}

Value Diagrams::value(Diagram constant) const {
  return Value::from_bits(word(constant, 1) | uint64_t{word(constant, 2)} << 32);
}

Diagram Diagrams::branch(uint32_t cell, std::span<const Diagram> children) {
  if (std::ranges::count(children, children[0]) == std::ssize(children)) return children[0];

  Facts facts{cell, cell, 0};
  key_ = {cell};
  for (const Diagram child : children) {
    facts.last_cell = std::max(facts.last_cell, last_cell(child));
    facts.sorts |= sorts(child);
    key_.push_back(child);
  }
  return intern(facts);
}

Diagram Diagrams::lookup(uint32_t cell, ValueSpan values) {
  std::vector<Diagram> children;
  for (const Value value : values) children.push_back(constant(value));
  return branch(cell, children);
}

Diagram Diagrams::given(Diagram diagram, uint32_t cell, uint32_t choice) const {
  return first_cell(diagram) == cell ? word(diagram, 1 + choice) : diagram;
}

std::vector<Diagram> Diagrams::nodes(Diagram diagram) const {
  std::vector<Diagram> found = {diagram};
  std::unordered_set<Diagram> seen;
  for (size_t index = 0; index < found.size(); ++index) {
    const Diagram node = found[index];
    for (uint32_t choice = 0; choice < choices_ && !is_constant(node); ++choice) {
      if (seen.insert(word(node, 1 + choice)).second) found.push_back(word(node, 1 + choice));
    }
  }
  return found;
}

std::vector<uint32_t> Diagrams::cells(Diagram diagram) const {
  std::vector<uint32_t> cells;
  for (const Diagram node : nodes(diagram)) {
    if (!is_constant(node)) cells.push_back(first_cell(node));
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

Values Diagrams::values(Diagram diagram) const {
  Values values;
  for (const Diagram node : nodes(diagram)) {
    if (is_constant(node)) values.push_back(value(node));
  }
  return values;
}

std::optional<Diagram> Diagrams::combine(std::span<const Diagram> operands, const Function& function,
                                         size_t limit) {
  return unfold(*this, Combining{*this, function}, {operands.begin(), operands.end()}, limit, budget_);
}

std::optional<Diagram> Diagrams::fold(std::vector<Diagram> operands, const Fold& fold, size_t limit) {
  std::ranges::sort(operands, {}, [&](Diagram operand) { return first_cell(operand); });

  Value start = fold.start;
  for (; !operands.empty() && is_constant(operands.back()); operands.pop_back()) {
    start = fold.step(start, value(operands.back()));
  }
  if (start == fold.absorbing) return constant(start);
  return unfold(*this, Folding{*this, fold, operands}, {constant(start), 0}, limit, budget_);
}

}  // namespace statesum::lattice
