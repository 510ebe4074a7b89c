// Bucket elimination, as a tree of joins of two tables each.
//
// A join multiplies the rows that agree on the shared variables, and sums out each variable that no other
// table still mentions. Any such tree gives the same sum. An order of the variables only says which to take:
// for each in turn, all tables that mention it are joined.
#pragma once

#include <bit>
#include <cmath>
#include <optional>

#include "base/budget.h"
#include "elimination/factor_graph.h"

namespace statesum::elimination {

// A row's values are packed into one word.
constexpr int kKeyBits = 64;

inline int bits_for(uint32_t size) {
  return std::bit_width(size - 1);
}

// Tables are numbered: first the factors, then `unit`, which has one row and no variable, and then the joins.
struct JoinTree {
  struct Join {
    uint32_t left;
    uint32_t right;
    Scope scope;  // of the result, ascending
  };

  std::vector<Variable> order;
  std::vector<Join> joins;  // the last is the root
  uint32_t unit = 0;

  // Estimates, which take the factors to drop rows independently.
  double cost = HUGE_VAL;  // in rows that are read or made; infinite if it is of no use
  double most_rows = 0;
  size_t width = 0;  // the most variables in a table

  uint32_t table_of(size_t join) const { return unit + 1 + join; }
  uint32_t root() const { return table_of(joins.size() - 1); }

  // The joins in an order that keeps few tables at once: the branch that needs the more goes first.
  std::vector<uint32_t> sequence() const;
};

// `kept` is not summed out. It gives up, with an infinite cost, past `most_cost` or at a row too wide to
// pack.
JoinTree make_join_tree(const FactorGraph& graph, std::vector<Variable> order, std::optional<Variable> kept,
                        double most_cost, Budget& budget);

}  // namespace statesum::elimination
