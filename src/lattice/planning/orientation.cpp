#include "lattice/planning/orientation.h"

#include <algorithm>
#include <cmath>

#include "sweep/rules/sizes.h"

namespace statesum::lattice {
namespace {

// The most bits, between any two lines, in the cells before them that a rule reads along with a later one.
double bits_in_cells(const sweep::Problem& problem, bool by_columns) {
  const auto line_of = [&](uint32_t cell) { return by_columns ? cell % problem.cols : cell / problem.cols; };

  std::vector<uint32_t> needed_until(problem.choices.size());
  for (const sweep::Rule& rule : problem.rules) {
    uint32_t last = 0;
    for (const sweep::Read& read : rule) last = std::max(last, line_of(read.cell));
    for (const sweep::Read& read : rule) needed_until[read.cell] = std::max(needed_until[read.cell], last);
  }

  std::vector<double> bits(std::max(problem.rows, problem.cols) + 1);
  for (uint32_t cell = 0; cell < needed_until.size(); ++cell) {
    for (uint32_t line = line_of(cell); line < needed_until[cell]; ++line)
      bits[line] += std::log2(problem.choices[cell]);
  }
  return std::ranges::max(bits);
}

}  // namespace

double frontier_bits(const sweep::Problem& problem) {
  return std::min(bits_in_cells(problem, false), sweep::bits_in_nodes(problem));
}

bool looks_narrower_turned(const sweep::Problem& problem) {
  return bits_in_cells(problem, true) + 1 < bits_in_cells(problem, false);
}

}  // namespace statesum::lattice
