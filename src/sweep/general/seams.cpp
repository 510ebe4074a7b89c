#include "sweep/general/seams.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "sweep/general/frontier.h"
#include "sweep/rules/sizes.h"

namespace statesum::sweep {
namespace {

// Seams with fewer bits than this multiply the states by a small factor only.
constexpr double kFewestBits = 4;

// The square of this many states would take weeks to sweep.
constexpr uint32_t kMostHeadStates = 2'000'000;

// Whether a rule waits through most of the lattice between reading in these two rows.
bool is_gap(const Problem& problem, uint32_t from, uint32_t to) {
  const bool spans_repeats = from < problem.repeated_row && to > problem.repeated_row;
  if (problem.extra_rows > 0 && !spans_repeats) return false;

  const uint64_t gap = to - from + problem.extra_rows;
  return gap > 1 && 2 * gap > problem.length();
}

// Drops the runs in which that read leads to another node.
void pin(Problem& problem, Read& read, uint32_t node) {
  Table table = problem.tables[read.table];
  for (Move& move : table.moves) {
    if (move.next != node) move = {};
  }
  read.table = problem.tables.size();
  problem.tables.push_back(std::move(table));
}

}  // namespace

Seams::Seams(const Problem& problem, double few_states, Budget& budget) : problem_(problem), budget_(budget) {
  find_seams();

  double bits = 0;
  for (const Seam& seam : seams_) {
    bits += std::log2(problem.tables[problem.rules[seam.rule][seam.read].table].nodes_after);
  }
  if (bits < kFewestBits || bits_in_nodes(problem) <= std::log2(few_states)) return;

  const double states = count_head_states(problem);
  if (states <= kMostHeadStates) {
    head_states_ = states;
  } else if (bits > std::log2(kMostHeadStates)) {
    throw too_large(
        fmt::format("with its first line to remember, a frontier of {} cells has over 10**12 states",
                    problem.cols))
        .help("the states grow exponentially with the lattice's shorter side, so make that side smaller");
  }
}

// Pins go to the two halves of a row in turn, which keeps the halves of a split sweep alike in size.
void Seams::find_seams() {
  std::vector<Seam> found;
  for (uint32_t index = 0; index < problem_.rules.size(); ++index) {
    const Rule& rule = problem_.rules[index];
    for (uint32_t read = 0; read + 1 < rule.size(); ++read) {
      const uint32_t row = rule[read].cell / problem_.cols;
      const bool has_choice = problem_.tables[rule[read].table].nodes_after > 1;
      if (!has_choice || !is_gap(problem_, row, rule[read + 1].cell / problem_.cols)) continue;
      found.push_back({index, read});
      head_rows_ = std::max(head_rows_, row + 1);
    }
  }

  std::ranges::stable_sort(
      found, {}, [&](const Seam& seam) { return problem_.rules[seam.rule][seam.read].cell % problem_.cols; });
  const size_t half = (found.size() + 1) / 2;
  for (size_t index = 0; index < found.size(); ++index) {
    seams_.push_back(found[index / 2 + index % 2 * half]);
  }
}

// Infinite once they are clearly too many.
double Seams::count_head_states(const Problem& problem) const {
  struct TooMany {};

  Frontier frontier(problem, budget_);
  try {
    for (uint32_t row = 0; row < head_rows_; ++row) {
      frontier.sweep_row(row, [](const Matrix& matrix) {
        if (matrix.targets > 2 * kMostHeadStates) throw TooMany{};
      });
    }
  } catch (const TooMany&) {
    return INFINITY;
  }
  return frontier.size();
}

// From each state after the head, later rows reach about as many as the whole head has.
bool Seams::is_small_enough(const Part& part, double most_states) const {
  return part.seams_pinned == seams_.size() || part.head_states * head_states_ <= most_states;
}

// Pins the next seam.
std::vector<Seams::Part> Seams::cut(const Part& part) const {
  const Seam& seam = seams_[part.seams_pinned];
  const uint32_t nodes = problem_.tables[problem_.rules[seam.rule][seam.read].table].nodes_after;

  std::vector<Part> parts;
  double start = part.portion.start;
  for (uint32_t node = 0; node < nodes; ++node) {
    Problem pinned = part.problem;
    pin(pinned, pinned.rules[seam.rule][seam.read], node);

    const double states = count_head_states(pinned);
    if (states == 0) continue;
    parts.push_back({std::move(pinned), part.seams_pinned + 1, states, {start, states / head_states_}});
    start += states / head_states_;
  }
  return parts;
}

void Seams::visit_pieces_of(const Part& part, double most_states, const Visit& visit) const {
  if (is_small_enough(part, most_states)) {
    const Scoped portion = budget_.in_portion(part.portion);
    return visit(part.problem);
  }
  for (const Part& smaller : cut(part)) visit_pieces_of(smaller, most_states, visit);
}

void Seams::for_each_piece(double most_states, const Visit& visit) const {
  if (!are_worth_cutting()) return visit(problem_);

  visit_pieces_of({problem_, 0, head_states_, {}}, most_states, visit);
}

Seams::Part Seams::large_piece(double most_states) const {
  // A part has some state after the head, so one of its nodes has too.
  Part part{problem_, 0, head_states_, {}};
  while (!is_small_enough(part, most_states)) {
    std::vector<Part> parts = cut(part);
    part = std::move(*std::ranges::max_element(parts, {}, &Part::head_states));
  }
  return part;
}

}  // namespace statesum::sweep
