// Terms over draws that lie in no lattice, and so in no order.
//
// Each draw is an *unknown* with a domain. What a call makes of terms is a *gate*: a table over a few earlier
// terms. Those need not be unknowns, so a running variable is a chain of small gates however many draws it
// has read. A sum, a conjunction or a choice stays as it was noted, and gets a table once a call needs its
// values.
//
// A domain holds every value that the term can have, and may hold more, since a table takes its inputs to be
// independent. Every method may throw Declined.
#pragma once

#include <unordered_map>

#include "base/scoped.h"
#include "lattice/terms/applied.h"
#include "lattice/terms/linear_form.h"
#include "lattice/terms/tables.h"

namespace statesum::lattice {

// The multiples of `step` from `low` to `high`.
struct Extent {
  Rational low;
  Rational high;
  Rational step;  // 0 if they are equal
};

class Gates : Pinned {
 public:
  static constexpr double kMostEntries = 4e6;

  explicit Gates(Terms& terms);

  Tables& tables() { return tables_; }
  Value unknown(Value domain);

  Value domain(Value term);
  const Values& values(Value term) { return store_.items(domain(term)); }
  bool has_domain(Value term) const { return node(term).domain.is_bound(); }

  // The distinct terms among the operands, and the table over them. An unknown has none, and nor has a sum of
  // many, whose parts are added up only once an order has been chosen.
  Values inputs(Value term) const;
  std::optional<TableId> table(Value term);

  // The table is over the operands, or over earlier terms where those are fewer or have fewer combinations.
  Applied apply(const Function& function, const Values& operands, Recipe recipe);
  Value apply_safe(const Function& function, const Values& operands, Recipe recipe);  // it never fails

  // Over just these operands. The function never fails.
  Value tabulated(const Function& function, const Values& operands, Recipe recipe);

  // A small noted term as a constant or a gate of one input, if it is one.
  Value collapsed(Value term);

  // Equal to the term where the facts hold, but without the values that it cannot have there.
  Value narrowed(Value term, ValueSpan facts);

  // Equal to the value where the term `known` has the value `option`, and simpler if that is easily seen.
  Value given(Value value, Value known, Value option, int depth = 0);

  // For a sum of many, these give a term with few values that compares with the bound as it does, or has its
  // remainder. Anything else is given back.
  bool is_long_sum(Value value) const;
  Value clamped(Value value, Value bound);
  Value reduced(Value value, Value modulus);

  // The sum, of which it is known that it lies in that domain of rationals. No later gate looks inside it.
  Value confined(Value sum, Value domain);
  Value up_to(int64_t most);  // the domain from 0

  // Nothing unless all values are rational.
  std::optional<Extent> extent(const LinearForm& form);
  std::optional<Extent> extent(Value term, const Rational& coefficient);

  // The value of a term that is no unknown, from those of its operands.
  Value evaluate(Value term, ValueSpan operands);

 private:
  struct Node {
    Value domain;
    std::optional<TableId> table;
  };

  // Terms from which some others follow, by way of the inner ones.
  struct Cut {
    Values inputs;  // ascending
    Values inner;   // descending
  };

  // The value and each fault's condition, over the inputs of a cut.
  struct Tabulation {
    std::optional<Reduced> value;
    std::vector<std::pair<Reduced, Failure>> faults;
  };

  // gates.cpp
  Node node(Value term) const { return index_of(term) < nodes_.size() ? nodes_[index_of(term)] : Node(); }
  Node& edit(Value term);
  void define(Value term);
  std::optional<Extent> extent_of_long_sum(Value term);
  Value domain_of(const Extent& extent);
  std::optional<Value> as_conjunction(const Table& table, const Values& operands);
  Value gate(const Reduced& shape, const Values& inputs);

  // gates_cuts.cpp
  double combinations(const Values& inputs);
  Cut cut_at(ValueSpan operands) const;
  bool deepen(Cut& cut, uint32_t floor);
  Cut best_cut(ValueSpan operands, bool opens_noted);
  Wiring wiring_of(const Cut& cut);
  static uint32_t slot_of(const Cut& cut, Value term);
  Values results_over(const Cut& cut, const Function& function, ValueSpan operands);
  const Tabulation& tabulate(const Cut& cut, const Function& function, ValueSpan operands, Recipe recipe);
  Tabulation shapes_of(Values results, const Catcher& catcher, const std::vector<uint32_t>& sizes);
  Value safe_value(const Cut& cut, const Function& function, ValueSpan operands, Recipe recipe);

  Terms& terms_;
  Store& store_;
  Tables tables_;
  Value booleans_;
  std::vector<Node> nodes_;  // by term

  StateTable gate_ids_;
  Values gates_;
  StateTable recipes_;
  std::deque<Tabulation> tabulations_;
  Tabulation unnamed_;
  StateTable noted_ids_;
  std::vector<TableId> noted_tables_;
  std::unordered_map<uint64_t, std::optional<Extent>> extents_;  // by domain
};

}  // namespace statesum::lattice
