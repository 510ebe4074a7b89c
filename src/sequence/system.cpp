#include "sequence/system.h"

#include <algorithm>
#include <ranges>

#include "base/failure.h"

namespace statesum::sequence {
namespace {

using Marks = std::vector<bool>;

Marks leading_to(const Matrix& matrix, const Marks& targets) {
  Marks sources(matrix.sources);
  for (const Entry& entry : matrix.entries) {
    if (targets[entry.target]) sources[entry.source] = true;
  }
  return sources;
}

// Each marked state's number among the marked ones, and then how many there are.
std::vector<uint32_t> numbering(const Marks& marks) {
  std::vector<uint32_t> numbers = {0};
  for (const bool is_marked : marks) numbers.push_back(numbers.back() + (is_marked ? 1 : 0));
  return numbers;
}

void restrict(Matrix& matrix, const Marks& sources, const Marks& targets) {
  const std::vector<uint32_t> from = numbering(sources);
  const std::vector<uint32_t> to = numbering(targets);

  size_t kept = 0;
  for (const Entry entry : matrix.entries) {
    if (sources[entry.source] && targets[entry.target]) {
      matrix.entries[kept++] = {from[entry.source], to[entry.target], entry.label};
    }
  }
  matrix.entries.truncate(kept);
  matrix.sources = from.back();
  matrix.targets = to.back();
}

// Keeps the marked states at the chain's two ends, and between them those that lead on.
void restrict(Chain& chain, const Marks& first, Marks last) {
  for (size_t index = chain.size(); index-- > 0;) {
    Marks sources = index == 0 ? first : leading_to(chain[index], last);
    restrict(chain[index], sources, last);
    last = std::move(sources);
  }
}

}  // namespace

double System::entries_per_step() const {
  double entries = 0;
  for (const Matrix& matrix : step) entries += matrix.entries.size();
  return entries;
}

bool System::has_reals() const {
  return std::ranges::any_of(weights, &Quantity::is_bounds);
}

std::vector<NodeId> layer_starts(const Chain& step) {
  std::vector<NodeId> starts;
  uint64_t nodes = 0;
  for (const Matrix& matrix : step) {
    starts.push_back(nodes);
    nodes += matrix.sources;
  }
  if (nodes > UINT32_MAX) throw too_large("one step has more than 2**32 states");
  starts.push_back(0);
  return starts;
}

Graph graph_of(const Chain& step) {
  const std::vector<NodeId> starts = layer_starts(step);
  Graph graph;
  for (size_t layer = 0; layer < step.size(); ++layer) {
    const Entry* entry = step[layer].entries.begin();
    for (uint32_t source = 0; source < step[layer].sources; ++source) {
      for (; entry != step[layer].entries.end() && entry->source == source; ++entry) {
        graph.add_edge(starts[layer + 1] + entry->target, entry->label);
      }
      graph.finish_node();
    }
  }
  return graph;
}

void trim(System& system, Budget& budget) {
  const Marks outputs(system.outputs(), true);
  Marks useful = outputs;
  for (const Matrix& matrix : std::views::reverse(system.finish)) useful = leading_to(matrix, useful);

  const std::vector<NodeId> finishing = marked_nodes(useful);
  if (finishing.size() < useful.size()) {
    budget.reserve(30 * system.entries_per_step(), "the transfer matrix");
    useful = reachable_from(graph_of(system.step).reversed(), finishing);
    useful.resize(system.states());
  }

  restrict(system.start, {true}, useful);
  restrict(system.step, useful, useful);
  restrict(system.finish, useful, outputs);
}

}  // namespace statesum::sequence
