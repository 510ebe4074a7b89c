#include "sweep/symmetry/reflection.h"

#include <map>
#include <set>

#include "base/collections.h"
#include "sweep/rules/clauses.h"

namespace statesum::sweep {
namespace {

constexpr uint32_t kRowsInWindow = kMostRowsOfClauses;

// Looks at one row at a time, through a window whose last row it is. Most rows look the same through it, and
// are proved once.
class Prover {
 public:
  Prover(const Problem& problem, Budget& budget)
      : problem_(problem), budget_(budget), effects_(problem.effects) {}

  bool end_symmetrically(std::span<const uint32_t> ending, uint32_t row) {
    const auto [rules, is_new] = symmetric_ends_.insert(in_window(ending, row));
    if (!is_new) return true;

    // A run is dropped once at most, while effects multiply.
    std::map<Clause, int> counts;
    for (const Rule& rule : *rules) {
      budget_.poll();
      for (const Clause& clause : clauses_of(problem_, rule, effects_))
        counts[clause] = clause.effect ? counts[clause] + 1 : 1;
    }
    return std::ranges::all_of(counts, [&](const auto& entry) {
      const auto image = counts.find(reflected(entry.first));
      return image != counts.end() && image->second == entry.second;
    });
  }

  std::optional<std::vector<Partnership>> pair_up(std::span<const uint32_t> going_on, uint32_t row) {
    const auto [known, is_new] = pairings_.try_emplace(in_window(going_on, row));
    if (is_new) known->second = pair_up(known->first);

    std::optional<std::vector<Partnership>> pairs = known->second;
    if (!pairs) return std::nullopt;
    for (Partnership& pair : *pairs) {
      pair.rule = going_on[pair.rule];
      pair.partner = going_on[pair.partner];
    }
    return pairs;
  }

 private:
  // What the rules have read up to the end of the row, with the cells counted from the start of the window.
  std::vector<Rule> in_window(std::span<const uint32_t> rules, uint32_t row) const {
    const uint32_t end = (row + 1) * problem_.cols;
    std::vector<Rule> seen(rules.size());
    for (size_t index = 0; index < rules.size(); ++index) {
      for (const auto [cell, table] : problem_.rules[rules[index]]) {
        if (cell < end) seen[index].push_back({cell + kRowsInWindow * problem_.cols - end, table});
      }
    }
    return seen;
  }

  uint32_t reflected(uint32_t cell) const {
    const uint32_t col = cell % problem_.cols;
    return cell - col + (problem_.cols - 1 - col);
  }

  Clause reflected(Clause clause) const {
    for (Clause::Literal& literal : clause.literals) literal.cell = reflected(literal.cell);
    std::ranges::sort(clause.literals);
    return clause;
  }

  // Rules are named by their places in the list.
  std::optional<std::vector<Partnership>> pair_up(const std::vector<Rule>& rules) {
    std::vector<uint32_t> single = all_indexes<uint32_t>(rules.size());

    std::vector<Partnership> pairs;
    for (uint32_t rule = 0; rule < rules.size(); ++rule) {
      budget_.poll();
      std::optional<std::vector<uint32_t>> nodes;
      const auto partner = std::ranges::find_if(single, [&](uint32_t other) {
        nodes = nodes_of_partner(rules[rule], rules[other]);
        return nodes.has_value();
      });
      if (!nodes) return std::nullopt;
      pairs.push_back({rule, *partner, std::move(*nodes)});
      single.erase(partner);
    }
    return pairs;
  }

  // For each read of the rule, what its value counts for in an index of the partner's results.
  std::optional<std::vector<size_t>> strides_in(const Rule& rule, const Rule& partner) const {
    if (rule.size() != partner.size()) return std::nullopt;
    std::vector<size_t> strides;
    for (const Read& read : rule) {
      const auto image = std::ranges::find(partner, reflected(read.cell), &Read::cell);
      if (image == partner.end()) return std::nullopt;
      strides.push_back(1);
      for (auto before = partner.begin(); before != image; ++before) strides.back() *= problem_.choices[0];
    }
    return strides;
  }

  size_t reflected_index(size_t index, std::span<const size_t> strides) const {
    size_t image = 0;
    for (const size_t stride : strides) {
      image += index % problem_.choices[0] * stride;
      index /= problem_.choices[0];
    }
    return image;
  }

  // A node that no filling leads to gets `kDropped`.
  std::optional<std::vector<uint32_t>> nodes_of_partner(const Rule& rule, const Rule& partner) {
    const std::optional<std::vector<size_t>> strides = strides_in(rule, partner);
    if (!strides) return std::nullopt;
    const std::vector<Move> results = tabulate(problem_, rule, effects_);
    const std::vector<Move> images = tabulate(problem_, partner, effects_);

    std::vector<uint32_t> nodes(problem_.tables[rule.back().table].nodes_after, kDropped);
    for (size_t index = 0; index < results.size(); ++index) {
      const Move own = results[index];
      const Move image = images[reflected_index(index, *strides)];
      if ((own.next == kDropped) != (image.next == kDropped) || own.effect != image.effect)
        return std::nullopt;
      if (own.next == kDropped) continue;
      if (nodes[own.next] != kDropped && nodes[own.next] != image.next) return std::nullopt;
      nodes[own.next] = image.next;
    }
    return nodes;
  }

  const Problem& problem_;
  Budget& budget_;
  Weightings effects_;

  std::set<std::vector<Rule>> symmetric_ends_;
  std::map<std::vector<Rule>, std::optional<std::vector<Partnership>>> pairings_;
};

}  // namespace

ReflectionProof prove_reflection(const Problem& problem, Budget& budget) {
  if (!has_few_clauses(problem)) return {};

  std::vector<std::vector<uint32_t>> ending(problem.rows);
  std::vector<std::vector<uint32_t>> going_on(problem.rows);
  for (uint32_t rule = 0; rule < problem.rules.size(); ++rule) {
    uint32_t row = problem.rules[rule].front().cell / problem.cols;
    for (; row < problem.rules[rule].back().cell / problem.cols; ++row) going_on[row].push_back(rule);
    ending[row].push_back(rule);
  }

  Prover prover(problem, budget);
  ReflectionProof proof;
  for (uint32_t row = 0; row < problem.rows; ++row) {
    budget.poll();
    if (!prover.end_symmetrically(ending[row], row)) return proof;
    if (proof.partnerships.size() < row) continue;
    if (auto pairs = prover.pair_up(going_on[row], row)) proof.partnerships.push_back(std::move(*pairs));
  }
  proof.covers_all_rules = true;
  return proof;
}

// If as many rows are alike as a window has, a longer lattice shows nothing new through it.
bool repeats_are_proved(const Problem& problem, std::span<const uint32_t> kinds) {
  static_assert(kRowsInWindow == 3);
  const uint32_t row = problem.repeated_row;
  return problem.extra_rows == 0 ||
         (row > 0 && row + 1 < kinds.size() && kinds[row - 1] == kinds[row] && kinds[row] == kinds[row + 1]);
}

}  // namespace statesum::sweep
