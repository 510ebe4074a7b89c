#include "lattice/explain.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "program/values/printing.h"
#include "sweep/circuits/kernels.h"

namespace statesum::lattice {
namespace {

constexpr double kMostLinesTried = 4096;
constexpr uint64_t kUsualModulus = 1'000'000'007;
constexpr size_t kMostStates = 256;
constexpr size_t kMostLinesShown = 40;
constexpr uint32_t kMostRowsShown = 12;

// Of the answer that is given by default.
sweep::Forecast default_forecast(const Plan& plan, Budget& budget) {
  const Arithmetic arithmetic = plan.has_reals() ? Arithmetic::bounded() : Arithmetic::exact();
  return sweep::forecast(plan.problem(), plan.tally(), arithmetic, budget);
}

std::string cost_in_words(std::string_view what, const sweep::Forecast& forecast) {
  return fmt::format("{}: {}{} of memory, {}", what, forecast.is_lower_bound ? "at least " : "",
                     size_in_words(forecast.bytes), time_in_words(forecast.seconds));
}

std::string_view line_word(const Board& board) {
  return board.by_columns ? "column" : "row";
}

std::string_view describe_tally(sweep::Tally tally) {
  switch (tally) {
    case sweep::Tally::moments:
      return "each state carries the first two moments of the total";
    case sweep::Tally::series:
      return "each state carries a weight for every value of the totals";
    case sweep::Tally::largest:
      return "each state carries the best total so far, and the runs that reach it";
    default:
      return "";
  }
}

// The most vertices that have had a link and are to have another.
size_t width_of(const sweep::Network& network, size_t cells) {
  std::vector<uint32_t> last = mapped(network.vertices, &sweep::Network::Vertex::cell);
  for (const sweep::Network::Link& link : network.links) {
    for (const uint32_t end : {link.a, link.b}) last[end] = std::max(last[end], link.cell);
  }

  std::vector<size_t> widths(cells);
  for (size_t vertex = network.count == sweep::Network::Count::contact ? 2 : 0; vertex < last.size();
       ++vertex) {
    for (uint32_t cell = network.vertices[vertex].cell; cell < last[vertex]; ++cell) ++widths[cell];
  }
  return std::ranges::max(widths);
}

std::string describe_order(const Trace& trace) {
  const Board& board = trace.board;
  if (!trace.linkages.empty()) {
    return fmt::format(
        "it takes the {} draws in an order of its own, with at most {} vertices on the frontier",
        with_commas(board.lines()), width_of(*trace.linkages[0].network, board.lines()));
  }
  return fmt::format("it goes {0} by {0}: {1} steps of {2} cells", line_word(board),
                     with_commas(board.lines() + board.extra_lines), with_commas(board.width()));
}

using Line = std::vector<uint32_t>;   // a choice for each cell
using Nodes = std::vector<uint32_t>;  // by rule

// Follows the rules a whole line at a time, as one would on paper.
class LineCounter {
 public:
  explicit LineCounter(const sweep::Problem& problem) : problem_(problem) {}

  // By line: the ways to fill the rows up to each one so that it is the last.
  std::map<Line, std::vector<Integer>> ways;
  std::map<Line, std::set<Line>> followers;

  // False if there are too many states to show.
  bool count(Budget& budget) {
    std::map<std::pair<Line, Nodes>, Integer> states = {{{{}, Nodes(problem_.rules.size())}, 1}};
    for (uint32_t row = 0; row < problem_.rows; ++row) {
      for (const auto& [state, count] : std::exchange(states, {})) {
        Line line(problem_.cols);
        do {
          budget.poll();
          std::optional<Nodes> nodes = after(state.second, row, line);
          if (!nodes) continue;
          states[{line, std::move(*nodes)}] += count;
          ways.try_emplace(line, problem_.rows).first->second[row] += count;
          if (row > 0) followers[state.first].insert(line);
        } while (advance(line, row));
        if (states.size() > kMostStates || ways.size() > kMostLinesShown) return false;
      }
    }
    return true;
  }

 private:
  bool advance(Line& line, uint32_t row) const {
    for (uint32_t col = problem_.cols; col-- > 0; line[col] = 0) {
      if (++line[col] < problem_.choices[row * problem_.cols + col]) return true;
    }
    return false;
  }

  std::optional<Nodes> after(Nodes nodes, uint32_t row, const Line& line) const {
    for (size_t rule = 0; rule < nodes.size(); ++rule) {
      for (const sweep::Read& read : problem_.rules[rule]) {
        if (read.cell / problem_.cols != row) continue;
        const uint32_t move = nodes[rule] * problem_.choices[read.cell] + line[read.cell % problem_.cols];
        nodes[rule] = problem_.tables[read.table].moves[move].next;
        if (nodes[rule] == sweep::kDropped) return std::nullopt;
      }
    }
    return nodes;
  }

  const sweep::Problem& problem_;
};

std::string written(const Trace& trace, const Line& line) {
  const auto values =
      mapped(line, [&](uint32_t choice) { return to_str(trace.terms.store(), trace.cell_values[choice]); });
  const bool are_short =
      std::ranges::all_of(values, [](const std::string& value) { return value.size() == 1; });
  return joined(values, are_short ? "" : " ");
}

Passage follower_table(const Trace& trace, LineCounter& counter) {
  const std::string word(line_word(trace.board));
  Passage passage{
      fmt::format("The {} legal {}s", counter.ways.size(), word), {}, {{word, "may be followed by"}}};
  for (const auto& [line, ways] : counter.ways) {
    const auto followers =
        mapped(counter.followers[line], [&](const Line& next) { return written(trace, next); });
    passage.table.push_back({written(trace, line), joined(followers, ", ")});
  }
  return passage;
}

Passage count_table(const Trace& trace, const LineCounter& counter, uint32_t rows) {
  const std::string word(line_word(trace.board));
  Passage passage{
      fmt::format("The ways to fill the first {0}s, by their last {0}", word), {}, {{"last " + word}}};
  for (uint32_t row = 1; row <= rows; ++row)
    passage.table[0].push_back(fmt::format("{} {}{}", row, word, row == 1 ? "" : "s"));

  std::vector<Integer> sums(rows);
  for (const auto& [line, ways] : counter.ways) {
    std::vector<std::string>& cells = passage.table.emplace_back(1, written(trace, line));
    for (uint32_t row = 0; row < rows; ++row) {
      cells.push_back(ways[row].get_str());
      sums[row] += ways[row];
    }
  }
  std::vector<std::string>& cells = passage.table.emplace_back(1, "in all");
  for (const Integer& sum : sums) cells.push_back(sum.get_str());
  return passage;
}

}  // namespace

Passage describe_sweep(const Trace& trace, const Summation& summation) {
  const Plan& plan = summation.plans()[0];
  Budget& budget = trace.terms.store().budget();
  const sweep::Forecast exact = default_forecast(plan, budget);
  const sweep::Forecast quick =
      plan.has_reals()
          ? exact
          : sweep::forecast(plan.problem(), plan.tally(), Arithmetic::modular(kUsualModulus), budget);
  const std::string_view at_least = quick.is_lower_bound ? "at least " : "";

  Passage passage{"Method"};
  std::vector<std::string>& lines = passage.lines;
  lines.push_back(quick.is_split ? fmt::format("the split-frontier sweep, with {} vector kernels",
                                               sweep::kernel_instruction_set())
                                 : "the general sweep, with a table of states");
  if (quick.meets_in_the_middle)
    lines.emplace_back("the rules read the same from both ends, so it stops in the middle");
  if (quick.reflects)
    lines.emplace_back("the rules read the same from both sides, so it takes two half lines at a time");
  if (quick.folds)
    lines.emplace_back("the rules read the same from both sides, so a state merges with its reflection");
  if (quick.symmetries > 1)
    lines.push_back(
        fmt::format("the values can be renamed in {} ways that no rule tells apart, so such states merge",
                    quick.symmetries));
  if (quick.is_in_pieces)
    lines.emplace_back("rules join the last line to the first, so it sweeps once for each few first lines");
  lines.push_back(describe_order(trace));
  lines.push_back(fmt::format("a state holds what the swept cells still mean to the rules: {}{} states",
                              at_least, with_commas(quick.states)));
  if (!plan.problem().connections.empty())
    lines.emplace_back("it also holds which cells of the frontier are connected");
  if (plan.tally() != sweep::Tally::ignored) lines.emplace_back(describe_tally(plan.tally()));

  if (!plan.has_reals()) lines.push_back(cost_in_words("exact", exact));
  lines.push_back(cost_in_words(plan.has_reals() ? "as bounds" : "with --mod", quick));
  return passage;
}

std::string describe_cost(std::string_view questions, const Trace& trace, const Summation& summation) {
  return cost_in_words(questions, default_forecast(summation.plans()[0], trace.terms.store().budget()));
}

std::vector<Passage> tabulate_lines(const Trace& trace, const Plan& plan) {
  const sweep::Problem& problem = plan.problem();
  const auto nothing = [](std::string reason) {
    return std::vector<Passage>{{"Table", {"there is none, since " + std::move(reason)}}};
  };
  if (trace.cell_values.empty()) return nothing("the lattice is not a grid with cells");
  if (!trace.board.geometry.holes.empty()) return nothing("the grid has holes");
  if (!problem.connections.empty()) return nothing("a rule depends on how cells are connected");
  if (plan.has_wide_conditions()) return nothing("a rule depends on totals over the whole grid");

  LineCounter counter(problem);
  const bool is_small = problem.length() <= kMostRowsShown &&
                        std::pow(trace.cell_values.size(), problem.cols) <= kMostLinesTried;
  if (!is_small || !counter.count(trace.terms.store().budget()))
    return nothing("it would be too large; try a smaller grid");
  return {follower_table(trace, counter), count_table(trace, counter, problem.rows)};
}

}  // namespace statesum::lattice
