#include "lattice/terms/diagrams.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <set>

#include "base/collections.h"
#include "lattice/terms/shapes.h"

namespace statesum::lattice {
namespace {

using Words = std::vector<uint32_t>;

constexpr size_t kMostTinyChoices = 8;
constexpr int kMostTinySteps = 12;

std::string_view as_key(std::span<const uint32_t> words) {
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

}  // namespace

// A trace unfolds many thousands of tiny automata, which would spend most of their time on allocation.
struct Diagrams::Workspace {
  static constexpr size_t kMostStatesKept = 64;

  explicit Workspace(Budget& budget) : states(budget) {}

  StateTable states;
  Words state;
  Words next;

  // By state.
  Words cells;
  Words first_edge;
  std::vector<Diagram> results;
  Words order;

  Words edges;
  Values arguments;

  void clear() {
    states.clear();
    for (Words* words : {&cells, &first_edge, &results, &edges}) words->clear();
  }
};

Diagrams::Diagrams(Budget& budget) : budget_(budget), nodes_(budget) {}
Diagrams::~Diagrams() = default;

// Builds the diagram of an automaton. `next_cell(state)` gives the next cell that a state reads, or else
// `kNoCell`, and then `result(state)` is its value. `read(state, cell, choice)` moves a state on.
template <class Reader>
std::optional<Diagram> Diagrams::unfold(Reader automaton, std::span<const uint32_t> start, size_t limit) {
  // An automaton may call back, so the workspace is taken away while it is in use.
  std::unique_ptr<Workspace> work = workspace_ ? std::move(workspace_) : std::make_unique<Workspace>(budget_);
  work->states.intern(as_key(start));

  if (!list_states(automaton, *work, limit)) return std::nullopt;
  if (watcher_)
    report_shape(*this, {work->cells, work->first_edge, work->edges, {}, choices_}, work->results);
  const Diagram result = build_nodes(*work);

  if (work->states.size() <= Workspace::kMostStatesKept) {
    work->clear();
    workspace_ = std::move(work);
  }
  return result;
}

template <class Reader>
bool Diagrams::list_states(Reader& automaton, Workspace& work, size_t limit) {
  for (uint32_t id = 0; id < work.states.size(); ++id) {
    if (id % 8 == 0) budget_.poll();
    const std::string_view key = work.states.key(id);
    work.state.resize(key.size() / sizeof(uint32_t));
    std::ranges::copy(key, reinterpret_cast<char*>(work.state.data()));

    const uint32_t cell = automaton.next_cell(work.state);
    work.cells.push_back(cell);
    work.first_edge.push_back(work.edges.size());
    work.results.push_back(cell == kNoCell ? automaton.result(work.state, work.arguments) : 0);
    if (cell == kNoCell) continue;

    if (work.edges.size() + choices_ > limit) return false;
    if (edges_left_ < choices_) throw TooManyEdges{};
    edges_left_ -= choices_;
    for (uint32_t choice = 0; choice < choices_; ++choice) {
      work.next = work.state;
      automaton.read(work.next, cell, choice);
      work.edges.push_back(work.states.intern(as_key(work.next)));
    }
  }
  return true;
}

// From the last cell back to the first.
Diagram Diagrams::build_nodes(Workspace& work) {
  work.order.resize(work.cells.size());
  std::iota(work.order.begin(), work.order.end(), 0);
  std::ranges::sort(work.order, std::greater(), [&](uint32_t id) { return work.cells[id]; });

  work.next.resize(choices_);
  for (const uint32_t id : work.order) {
    if (work.cells[id] == kNoCell) continue;
    for (uint32_t choice = 0; choice < choices_; ++choice)
      work.next[choice] = work.results[work.edges[work.first_edge[id] + choice]];
    work.results[id] = branch(work.cells[id], work.next);
  }
  return work.results[0];
}

namespace {

// A state is what is left of each operand.
struct Combining {
  Diagrams& diagrams;
  const Function& function;

  uint32_t next_cell(const Words& state) const {
    uint32_t cell = Diagrams::kNoCell;
    for (const Diagram operand : state) cell = std::min(cell, diagrams.first_cell(operand));
    return cell;
  }

  void read(Words& state, uint32_t cell, uint32_t choice) const {
    for (Diagram& operand : state) operand = diagrams.given(operand, cell, choice);
  }

  Diagram result(const Words& state, Values& arguments) const {
    arguments.clear();
    for (const Diagram operand : state) arguments.push_back(diagrams.value(operand));
    return diagrams.constant(function(arguments));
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

    const Value before = diagrams.value(state[kResult]);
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

  static Diagram result(const Words& state, Values& /*arguments*/) { return state[kResult]; }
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
  const std::vector<Diagram> children = mapped(values, [&](Value value) { return constant(value); });
  return branch(cell, children);
}

Diagram Diagrams::given(Diagram diagram, uint32_t cell, uint32_t choice) const {
  return first_cell(diagram) == cell ? word(diagram, 1 + choice) : diagram;
}

std::vector<Diagram> Diagrams::nodes(Diagram diagram) const {
  constexpr size_t kUsualSize = 16;
  std::vector<Diagram> found;
  found.reserve(kUsualSize);
  found.push_back(diagram);

  is_seen_.resize(facts_.size());
  for (size_t index = 0; index < found.size(); ++index) {
    const Diagram node = found[index];
    for (uint32_t choice = 0; choice < choices_ && !is_constant(node); ++choice) {
      const Diagram child = word(node, 1 + choice);
      if (!is_seen_[child]) found.push_back(child);
      is_seen_[child] = true;
    }
  }
  for (const Diagram node : found) is_seen_[node] = false;
  return found;
}

std::vector<uint32_t> Diagrams::cells(Diagram diagram) const {
  std::vector<uint32_t> cells = nodes(diagram);
  for (uint32_t& node : cells) node = first_cell(node);
  std::erase(cells, kNoCell);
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
  return unfold(Combining{*this, function}, operands, limit);
}

std::optional<Diagram> Diagrams::fold(std::vector<Diagram> operands, const Fold& fold, size_t limit) {
  std::ranges::sort(operands, {}, [&](Diagram operand) { return first_cell(operand); });

  Value start = fold.start;
  for (; !operands.empty() && is_constant(operands.back()); operands.pop_back()) {
    start = fold.step(start, value(operands.back()));
  }
  if (start == fold.absorbing) return constant(start);
  return unfold(Folding{*this, fold, operands}, std::array{constant(start), 0U}, limit);
}

// Follows every path through the two, remembering nothing, until `settle` knows the result.
template <class Settle>
std::optional<Diagram> Diagrams::descend(Diagram a, Diagram b, const Settle& settle, int& steps_left) {
  if (const std::optional<Diagram> result = settle(a, b)) return result;

  std::array<Diagram, kMostTinyChoices> children{};
  if (choices_ > children.size() || --steps_left < 0) return std::nullopt;

  const uint32_t cell = std::min(first_cell(a), first_cell(b));
  for (uint32_t choice = 0; choice < choices_; ++choice) {
    const auto child = descend(given(a, cell, choice), given(b, cell, choice), settle, steps_left);
    if (!child) return std::nullopt;
    children[choice] = *child;
  }
  return branch(cell, std::span(children).first(choices_));
}

std::optional<Diagram> Diagrams::tiny_conjunction(Diagram a, Diagram b) {
  const auto settle = [&](Diagram x, Diagram y) -> std::optional<Diagram> {
    if (is_constant(y)) std::swap(x, y);
    if (!is_constant(x)) return std::nullopt;
    return value(x) == Value::boolean(true) ? y : x;
  };
  int steps_left = kMostTinySteps;
  return descend(a, b, settle, steps_left);
}

std::optional<Diagram> Diagrams::tiny_negation(Diagram a) {
  const auto settle = [&](Diagram x, Diagram /*the same*/) -> std::optional<Diagram> {
    if (!is_constant(x)) return std::nullopt;
    return constant(Value::boolean(value(x) == Value::boolean(false)));
  };
  int steps_left = kMostTinySteps;
  return descend(a, a, settle, steps_left);
}

}  // namespace statesum::lattice
