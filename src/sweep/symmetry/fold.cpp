#include "sweep/symmetry/fold.h"

#include <map>
#include <set>

#include "base/collections.h"
#include "sweep/rules/clauses.h"

namespace statesum::sweep {
namespace {

constexpr uint32_t kPairs = 4;    // the values of a folded cell
constexpr size_t kMostReads = 7;  // of a folded rule, which is tabulated

// A clause on folded cells. Each cell is named by its distance back from the clause's last.
struct PairClause {
  struct Literal {
    uint32_t back;
    uint32_t bit;  // of the pair
    uint32_t value;

    auto operator<=>(const Literal&) const = default;
  };

  std::vector<Literal> literals;
  std::optional<EffectId> effect;

  auto operator<=>(const PairClause&) const = default;
};

// What one folded rule says, wherever it lies.
struct Bundle {
  std::map<uint32_t, bool, std::greater<>> reads;  // by distance back: whether it is in the middle column
  std::vector<PairClause> clauses;

  auto operator<=>(const Bundle&) const = default;
};

// For each way to fill some cells, the effect, or nothing if the run is dropped. The first cell is the lowest
// digit of the index.
using Outcomes = std::vector<std::optional<EffectId>>;

// The rules that end in a row, with the cells counted so that alike rows compare equal.
std::vector<std::multiset<Rule>> rules_by_last_row(const Problem& problem) {
  std::vector<std::multiset<Rule>> by_row(problem.rows);
  for (Rule rule : problem.rules) {
    const uint32_t row = rule.back().cell / problem.cols;
    for (Read& read : rule) read.cell += (problem.rows - row) * problem.cols;
    by_row[row].insert(std::move(rule));
  }
  return by_row;
}

bool rows_are_alike(const Problem& problem, uint32_t first, uint32_t end) {
  if (end > problem.rows) return false;
  const std::vector<std::multiset<Rule>> by_row = rules_by_last_row(problem);
  return std::all_of(by_row.begin() + first, by_row.begin() + end,
                     [&](const auto& rules) { return rules == by_row[first]; });
}

// A clause may end above its rule, and a folded rule may begin above its end. The repeated row and the next
// are alike in the folded problem if all the rules that they can owe anything to are.
bool repeats_survive(const Problem& problem) {
  return problem.extra_rows == 0 ||
         rows_are_alike(problem, problem.repeated_row, problem.repeated_row + 2 * kMostRowsOfClauses);
}

class Folder {
 public:
  Folder(const Problem& problem, Budget& budget)
      : problem_(problem),
        budget_(budget),
        folded_{.rows = problem.rows,
                .cols = (problem.cols + 1) / 2,
                .effects = problem.effects,
                .repeated_row = problem.repeated_row,
                .extra_rows = problem.extra_rows,
                .last_tally = problem.last_tally,
                .is_folded = true} {
    folded_.choices.assign(size_t{folded_.rows} * folded_.cols, kPairs);
  }

  std::optional<Problem> fold() && {
    for (uint32_t cell = 0; cell < folded_.choices.size(); ++cell) {
      if (is_in_middle(cell)) bundles_[{cell, {}}].reads[0] = true;
    }
    for (const Rule& rule : problem_.rules) {
      budget_.poll();
      for (const Clause& clause : clauses_from_first_cell(rule)) {
        if (clause.literals.empty()) return std::nullopt;
        add_clause(clause, rule.front().cell);
      }
    }

    for (auto& [place, bundle] : bundles_) {
      if (bundle.reads.size() > kMostReads) return std::nullopt;
      std::ranges::sort(bundle.clauses);
      add_rule(bundle, place.last_cell);
    }
    return std::move(folded_);
  }

 private:
  // A clause and its reflection have the same place, and so meet in one rule. All that drop runs in one cell
  // are joined, so that a state holds what the cell may still be, and not each neighbor's reason for it.
  struct Place {
    uint32_t last_cell;
    std::set<uint32_t> weighed_cells;  // of a clause with an effect, by distance back

    auto operator<=>(const Place&) const = default;
  };

  bool is_in_middle(uint32_t folded_cell) const {
    return 2 * (folded_cell % folded_.cols) + 1 == problem_.cols;
  }

  uint32_t bit_of(uint32_t cell) const { return cell % problem_.cols < folded_.cols ? 0 : 1; }

  uint32_t pair_of(uint32_t cell) const {
    const uint32_t col = cell % problem_.cols;
    return cell / problem_.cols * folded_.cols + std::min(col, problem_.cols - 1 - col);
  }

  // Most rules are a few shapes in many places.
  const std::vector<Clause>& clauses_from_first_cell(const Rule& rule) {
    Rule shape = rule;
    for (Read& read : shape) read.cell -= rule.front().cell;
    const auto [entry, is_new] = clauses_by_shape_.try_emplace(shape);
    if (is_new) entry->second = clauses_of(problem_, shape, folded_.effects);
    return entry->second;
  }

  void add_clause(const Clause& clause, uint32_t first_cell) {
    Place place{0};
    for (const Clause::Literal& literal : clause.literals)
      place.last_cell = std::max(place.last_cell, pair_of(first_cell + literal.cell));

    PairClause moved{.effect = clause.effect};
    for (const auto& [offset, value] : clause.literals) {
      const uint32_t back = place.last_cell - pair_of(first_cell + offset);
      moved.literals.push_back({back, bit_of(first_cell + offset), value});
      if (clause.effect) place.weighed_cells.insert(back);
    }

    Bundle& bundle = bundles_[place];
    for (const PairClause::Literal& literal : moved.literals)
      bundle.reads[literal.back] = is_in_middle(place.last_cell - literal.back);
    bundle.clauses.push_back(std::move(moved));
  }

  void add_rule(const Bundle& bundle, uint32_t last_cell) {
    const auto [entry, is_new] = tables_by_bundle_.try_emplace(bundle);
    if (is_new) {
      std::vector<Outcomes> nodes = {outcomes_of(bundle)};
      for (size_t read = 0; read < bundle.reads.size(); ++read) entry->second.push_back(read_pair(nodes));
    }

    Rule& rule = folded_.rules.emplace_back();
    for (const auto& [back, in_middle] : bundle.reads)
      rule.push_back({last_cell - back, entry->second[rule.size()]});
  }

  Outcomes outcomes_of(const Bundle& bundle) {
    Outcomes outcomes(size_t{1} << 2 * bundle.reads.size());
    for (size_t filling = 0; filling < outcomes.size(); ++filling) {
      budget_.poll();
      outcomes[filling] = outcome_of(bundle, filling);
    }
    return outcomes;
  }

  // A cell of the middle column is its own reflection, so its pair is of equal values.
  std::optional<EffectId> outcome_of(const Bundle& bundle, size_t filling) {
    pairs_.resize(bundle.reads.begin()->first + 1);
    for (const auto& [back, in_middle] : bundle.reads) {
      pairs_[back] = std::exchange(filling, filling / kPairs) % kPairs;
      if (in_middle && pairs_[back] != 0b00 && pairs_[back] != 0b11) return std::nullopt;
    }

    const auto holds = [&](const PairClause::Literal& literal) {
      return (pairs_[literal.back] >> literal.bit & 1) == literal.value;
    };
    EffectId effect = kNoEffect;
    for (const PairClause& clause : bundle.clauses) {
      if (!std::ranges::all_of(clause.literals, holds)) continue;
      if (!clause.effect) return std::nullopt;
      effect = folded_.effects.combine(effect, *clause.effect);
    }
    return effect;
  }

  // A node is the outcomes that are left. Replaces the nodes by those after one more read, and gives its
  // table. Effects wait for the last read.
  uint32_t read_pair(std::vector<Outcomes>& nodes) {
    Table table;
    std::vector<Outcomes> next;
    std::map<Outcomes, uint32_t> numbers;

    for (const Outcomes& node : nodes) {
      for (uint32_t pair = 0; pair < kPairs; ++pair) {
        Outcomes rest;
        for (size_t index = pair; index < node.size(); index += kPairs) rest.push_back(node[index]);
        Move& move = table.moves.emplace_back();
        if (rest == Outcomes(rest.size())) continue;

        if (rest.size() == 1) move.effect = *std::exchange(rest[0], kNoEffect);
        move.next = interned(std::move(rest), numbers, next);
      }
    }
    table.nodes_after = next.size();
    nodes.swap(next);

    return interned(std::move(table), table_ids_, folded_.tables);
  }

  const Problem& problem_;
  Budget& budget_;
  Problem folded_;

  std::map<Place, Bundle> bundles_;
  std::map<Rule, std::vector<Clause>> clauses_by_shape_;
  std::map<Bundle, std::vector<uint32_t>> tables_by_bundle_;
  std::map<Table, uint32_t> table_ids_;
  std::vector<uint32_t> pairs_;  // by distance back
};

}  // namespace

bool may_fold(const Problem& problem) {
  return !problem.choices.empty() && problem.choices[0] == 2 && has_few_clauses(problem);
}

std::optional<Problem> folded(const Problem& problem, Budget& budget) {
  if (!may_fold(problem) || !repeats_survive(problem)) return std::nullopt;

  // The last row lacks the clauses that a next one would have left in it, and then is not like the others.
  std::optional<Problem> result = Folder(problem, budget).fold();
  if (result) result->mirrored = problem.mirrored && rows_are_alike(*result, 1, result->rows);
  return result;
}

}  // namespace statesum::sweep
