#include "sweep/rules/sizes.h"

#include <algorithm>
#include <cmath>

namespace statesum::sweep {
namespace {

// The numbers that each state holds.
double lanes_of(const Problem& problem, Tally tally) {
  if (tally != Tally::series) return tally == Tally::moments ? 3 : 1;

  double lanes = 0;
  for (const Rule& rule : problem.rules) {
    uint64_t most = 0;
    for (const Read& read : rule) {
      for (const Move& move : problem.tables[read.table].moves) {
        most = std::max(most, problem.effects[move.effect].tally);
      }
    }
    lanes += most;
  }
  for (const Connection& connection : problem.connections) {
    const double ticks = std::min<uint64_t>(connection.network->most(), connection.rule.cap);
    lanes += ticks * problem.effects[connection.rule.tick].tally;
  }
  return 1 + std::min<double>(lanes * problem.length() / std::max(problem.rows, 1U), problem.last_tally);
}

}  // namespace

double bits_in_nodes(const Problem& problem) {
  std::vector<double> bits(problem.rows + 1);
  for (const Rule& rule : problem.rules) {
    for (size_t index = 0; index + 1 < rule.size(); ++index) {
      const double own = std::log2(std::max(problem.tables[rule[index].table].nodes_after, 1U));
      const uint32_t end = rule[index + 1].cell / problem.cols;
      for (uint32_t row = rule[index].cell / problem.cols; row < end; ++row) bits[row] += own;
    }
  }
  return std::ranges::max(bits);
}

// Each cell multiplies an exact answer by at most its choices and its heaviest moves.
double words_of_answer(const Problem& problem, const Arithmetic& arithmetic) {
  if (!arithmetic.is_exact()) return 1;

  std::vector<double> table_bits;
  for (const Table& table : problem.tables) {
    uint64_t bits = 1;
    for (const Move& move : table.moves) {
      bits = std::max(bits, bit_length(problem.effects[move.effect].weight.exact()));
    }
    table_bits.push_back(bits - 1.0);
  }

  double bits = 0;
  for (const uint32_t choices : problem.choices) bits += std::log2(std::max(choices, 1U));
  for (const Rule& rule : problem.rules) {
    for (const Read& read : rule) bits += table_bits[read.table];
  }
  for (const Connection& connection : problem.connections) {
    const double tick_bits = bit_length(problem.effects[connection.rule.tick].weight.exact()) - 1.0;
    bits += tick_bits * connection.network->most();
  }
  return std::ceil((bits + 1) * problem.length() / std::max(problem.rows, 1U) / 64);
}

double words_of_state(const Problem& problem, Tally tally, const Arithmetic& arithmetic) {
  const double words_per_number = arithmetic.is_bounded() ? 3 : 1;
  return words_per_number * words_of_answer(problem, arithmetic) * lanes_of(problem, tally);
}

}  // namespace statesum::sweep
