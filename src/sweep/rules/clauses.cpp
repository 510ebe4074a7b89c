#include "sweep/rules/clauses.h"

#include <cmath>

namespace statesum::sweep {
namespace {

constexpr double kMostPatterns = 20'000;  // of one rule

// A pattern gives each read a value, or leaves it open. Its index has a digit for each, of which the highest,
// `choices`, stands for an open read. So a pattern comes after all that fill it in.
class Patterns {
 public:
  Patterns(const Problem& problem, const Rule& rule, Weightings& effects)
      : rule_(rule), choices_(problem.choices[0]), results_(tabulate(problem, rule, effects)), strides_{1} {
    for (size_t read = 0; read < rule.size(); ++read) strides_.push_back(strides_.back() * (choices_ + 1));
    for (size_t pattern = 0; pattern < size(); ++pattern) is_dropped_.push_back(always_drops(pattern));
  }

  size_t size() const { return strides_.back(); }

  std::optional<Clause> clause_at(size_t pattern) const {
    if (is_dropped_[pattern])
      return is_least(pattern) ? std::optional(Clause{literals_of(pattern)}) : std::nullopt;
    if (first_open(pattern) || result_of(pattern).effect == kNoEffect) return std::nullopt;
    return Clause{literals_of(pattern), result_of(pattern).effect};
  }

 private:
  uint32_t digit(size_t pattern, size_t read) const { return pattern / strides_[read] % (choices_ + 1); }

  size_t with_digit(size_t pattern, size_t read, uint32_t value) const {
    return pattern - digit(pattern, read) * strides_[read] + value * strides_[read];
  }

  std::optional<size_t> first_open(size_t pattern) const {
    for (size_t read = 0; read < rule_.size(); ++read) {
      if (digit(pattern, read) == choices_) return read;
    }
    return std::nullopt;
  }

  // The pattern has no open read.
  Move result_of(size_t pattern) const {
    size_t index = 0;
    for (size_t read = rule_.size(); read-- > 0;) index = index * choices_ + digit(pattern, read);
    return results_[index];
  }

  bool always_drops(size_t pattern) const {
    const std::optional<size_t> open = first_open(pattern);
    if (!open) return result_of(pattern).next == kDropped;
    for (uint32_t value = 0; value < choices_; ++value) {
      if (!is_dropped_[with_digit(pattern, *open, value)]) return false;
    }
    return true;
  }

  bool is_least(size_t pattern) const {
    for (size_t read = 0; read < rule_.size(); ++read) {
      if (digit(pattern, read) != choices_ && is_dropped_[with_digit(pattern, read, choices_)]) return false;
    }
    return true;
  }

  std::vector<Clause::Literal> literals_of(size_t pattern) const {
    std::vector<Clause::Literal> literals;
    for (size_t read = 0; read < rule_.size(); ++read) {
      if (digit(pattern, read) != choices_) literals.push_back({rule_[read].cell, digit(pattern, read)});
    }
    return literals;
  }

  const Rule& rule_;
  uint32_t choices_;
  std::vector<Move> results_;
  std::vector<size_t> strides_;   // by read, with one more at the end
  std::vector<bool> is_dropped_;  // by pattern: however it is filled in
};

}  // namespace

std::vector<Move> tabulate(const Problem& problem, std::span<const Read> reads, Weightings& effects) {
  const uint32_t choices = problem.choices[0];
  std::vector<Move> results = {{0}};
  for (const Read& read : reads) {
    std::vector<Move> longer;
    for (uint32_t value = 0; value < choices; ++value) {
      for (const auto [node, effect] : results) {
        const Move move =
            node == kDropped ? Move{} : problem.tables[read.table].moves[node * choices + value];
        longer.push_back(move.next == kDropped ? Move{}
                                               : Move{move.next, effects.combine(effect, move.effect)});
      }
    }
    results.swap(longer);
  }
  return results;
}

bool has_few_clauses(const Problem& problem) {
  const auto is_small = [&](const Rule& rule) {
    const uint32_t rows = rule.back().cell / problem.cols - rule.front().cell / problem.cols + 1;
    return rows <= kMostRowsOfClauses && std::pow(problem.choices[0] + 1, rule.size()) <= kMostPatterns;
  };
  return problem.connections.empty() && std::ranges::all_of(problem.rules, is_small) &&
         std::ranges::adjacent_find(problem.choices, std::not_equal_to()) == problem.choices.end();
}

std::vector<Clause> clauses_of(const Problem& problem, const Rule& rule, Weightings& effects) {
  const Patterns patterns(problem, rule, effects);
  std::vector<Clause> clauses;
  for (size_t pattern = 0; pattern < patterns.size(); ++pattern) {
    if (std::optional<Clause> clause = patterns.clause_at(pattern)) clauses.push_back(std::move(*clause));
  }
  return clauses;
}

}  // namespace statesum::sweep
