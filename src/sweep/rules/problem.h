// What a sweep sums: all the ways to give each cell of a rectangle a value, subject to rules.
//
// Cells are numbered in the order of the sweep, row by row. A rule is a small automaton that reads some of
// them in that order. Each of its moves may drop the run, weigh it or add to its tally. That one form holds
// pairs, windows, neighborhoods, tiles, wraps, rules along lines and running variables alike. The state of
// the frontier is the node of every rule that has read its first cell but not its last.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sweep/rules/connection.h"
#include "sweep/rules/effects.h"

namespace statesum::sweep {

constexpr uint32_t kDropped = ~uint32_t{0};

struct Move {
  uint32_t next = kDropped;
  EffectId effect = kNoEffect;

  auto operator<=>(const Move&) const = default;
};

// How a rule reads one cell. A rule starts in node 0, and its last table leads to node 0 alone.
struct Table {
  uint32_t nodes_after = 1;
  std::vector<Move> moves;  // by node * (the cell's choices) + value

  auto operator<=>(const Table&) const = default;
};

struct Read {
  uint32_t cell;
  uint32_t table;

  auto operator<=>(const Read&) const = default;
};

// At least one read, by ascending cell.
using Rule = std::vector<Read>;

struct Problem {
  uint32_t rows = 0;
  uint32_t cols = 0;
  std::vector<uint32_t> choices;  // how many values each cell has; a hole has one
  std::vector<Rule> rules;
  std::vector<Connection> connections;
  std::vector<Table> tables;  // rows are seen to be alike only if equal tables are listed once
  Weightings effects;

  // A long lattice is given by a short one, with a row that is swept `extra_rows` more times.
  // The rules must look the same from that row as from the next.
  uint32_t repeated_row = 0;
  uint64_t extra_rows = 0;

  // A promise that lets a sweep stop halfway: no rule has an effect or spans more than two rows, every row
  // has the same rules, and those between two rows allow the same when the two are swapped.
  bool mirrored = false;

  // A series ends at this tally.
  uint64_t last_tally = ~uint64_t{0} - 1;

  // Each value is then a pair of bits, one for a cell and one for its reflection. See fold.h.
  bool is_folded = false;

  uint64_t length() const { return rows + extra_rows; }
  uint64_t repeats_of(uint32_t row) const { return row == repeated_row ? extra_rows + 1 : 1; }

  // The row that stands for this one, which counts the repeats too.
  uint32_t given_row(uint64_t row) const {
    return row <= repeated_row ? row : row - std::min(row - repeated_row, extra_rows);
  }
};

// What is to be learnt about the tally.
enum class Tally {
  ignored,  // one sum: the weight of all runs
  moments,  // three sums: of weight, weight * tally and weight * tally^2
  series,   // the weight of the runs with tally 0, 1, 2, ...
  largest,  // one sum: the weight of the runs with the largest tally
};

struct Sums {
  // Empty if every run is dropped. In a series, a tally that no run has gets an exact 0.
  std::vector<Quantity> values;
  uint64_t largest = 0;
};

}  // namespace statesum::sweep
