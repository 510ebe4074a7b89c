#include "lattice/graphs/rows.h"

#include <algorithm>
#include <map>

#include "base/collections.h"

namespace statesum::lattice {
namespace {

constexpr size_t kLargestPatch = 9;
constexpr int64_t kReach = 2;
constexpr double kShareOfPatches = 0.9;
constexpr size_t kWidthsTried = 6;
constexpr size_t kMostCells = 50'000;

// A conjunction or a total of many pieces is no rule of its own, though it begins small.
bool extends_aggregate(const Terms& terms, const Term& term) {
  return term.kind != Term::Kind::gate &&
         std::ranges::any_of(term.operands, [&](Value operand) { return terms.is(operand, term.kind); });
}

// A patch may reach round an edge.
bool is_patch(const Support& support, int64_t rows, int64_t cols) {
  const auto are_near = [](int64_t a, int64_t b, int64_t side) {
    return std::min(std::abs(a - b), side - std::abs(a - b)) <= kReach;
  };
  return std::ranges::all_of(support, [&](int64_t cell) {
    return are_near(cell / cols, support[0] / cols, rows) && are_near(cell % cols, support[0] % cols, cols);
  });
}

// The commonest distances within supports, and their neighbors, where they divide the number of unknowns.
std::vector<int64_t> likely_widths(const std::vector<Support>& supports, int64_t unknowns) {
  std::map<int64_t, int64_t> votes;
  for (const Support& support : supports) {
    for (const int64_t cell : support) {
      for (const int64_t width : {cell - support[0] - 1, cell - support[0], cell - support[0] + 1}) {
        if (width > kReach && width < unknowns && unknowns % width == 0)
          votes[width] += width == cell - support[0] ? 2 : 1;
      }
    }
  }
  std::vector<int64_t> widths = keys_of(votes);
  std::ranges::stable_sort(widths, std::greater(), [&](int64_t width) { return votes[width]; });
  widths.resize(std::min(widths.size(), kWidthsTried));
  return widths;
}

}  // namespace

std::vector<Support> small_supports(const Trace& trace) {
  std::vector<Support> supports(trace.terms.size());
  for (int64_t index = 0; index < std::ssize(trace.unknowns); ++index)
    supports[index_of(trace.unknowns[index].term)] = {index};

  std::vector<Support> found;
  for (uint32_t term = 0; term < supports.size(); ++term) {
    Support& own = supports[term];
    size_t largest = own.size();
    const Term& whole = trace.terms[make_symbol(Symbol::term, term)];
    for (const Value operand : whole.operands) {
      if (!is_term(operand)) continue;
      own.insert(own.end(), supports[index_of(operand)].begin(), supports[index_of(operand)].end());
      largest = std::max(largest, supports[index_of(operand)].size());
    }
    std::ranges::sort(own);
    own.erase(std::ranges::unique(own).begin(), own.end());
    own.resize(std::min(own.size(), kLargestPatch + 1));
    if (own.size() > largest && own.size() <= kLargestPatch && !extends_aggregate(trace.terms, whole))
      found.push_back(own);
  }
  return found;
}

std::optional<Layout> find_rows(Trace& trace, Measure measure) {
  const Store& store = trace.terms.store();
  const auto fits = [&](const Trace::Unknown& each) {
    return has_own_law(store, each, measure) && trace.gates->values(each.term).size() <= kMostChoicesInLayout;
  };
  if (!trace.deals.empty() || !trace.sortings.empty() || trace.unknowns.size() > kMostCells ||
      !std::ranges::all_of(trace.unknowns, fits))
    return std::nullopt;

  const std::vector<Support> supports = small_supports(trace);
  for (const int64_t cols : likely_widths(supports, std::ssize(trace.unknowns))) {
    const int64_t rows = std::ssize(trace.unknowns) / cols;
    const auto patches =
        std::ranges::count_if(supports, [&](const Support& each) { return is_patch(each, rows, cols); });
    if (static_cast<double>(patches) < kShareOfPatches * static_cast<double>(supports.size())) continue;

    Layout layout = {.board = {{.rows = rows, .cols = cols}, rows < cols}, .span = trace.unknowns[0].span};
    for (int64_t index = 0; index < rows * cols; ++index)
      layout.cells.push_back(layout.board.cell_of(layout.board.geometry.point_at(index)));
    return layout;
  }
  return std::nullopt;
}

}  // namespace statesum::lattice
