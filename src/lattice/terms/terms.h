// Values that depend on the cells.
//
// A term is a Value of its own kind, so it may stand wherever a constant may, and a constant is a term too.
// Sums, products, conjunctions and extremes are only noted, so that they can be taken apart again: that is
// how several passes over one grid become one sweep. Anything else is worked out into a diagram at once,
// unless that would be too large.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/failure.h"
#include "lattice/terms/diagrams.h"
#include "program/values/store.h"
#include "sweep/rules/connection.h"

namespace statesum::lattice {

// The machine's own markers have small payloads. These are the tracer's.
enum class Symbol : uint64_t {
  term = 1,
  object,     // a record of the tracer's heap
  long_view,  // a view of a shortened lattice, which can only be looped over
  long_row,   // g[r], where the rows have been shortened
  selection,  // one of several objects; see selections.h
  conflict,   // stands where no value can; using it declines
};

constexpr int kSymbolShift = 40;

constexpr Value make_symbol(Symbol kind, uint64_t index = 0) {
  return Value::of(Type::marker, static_cast<uint64_t>(kind) << kSymbolShift | index);
}

constexpr bool is_symbol(Value value, Symbol kind) {
  return value.is(Type::marker) && value.payload() >> kSymbolShift == static_cast<uint64_t>(kind);
}

constexpr bool is_symbol(Value value) {
  return value.is(Type::marker) && value.payload() >> kSymbolShift != 0;
}

constexpr uint32_t index_of(Value symbol) {
  return static_cast<uint32_t>(symbol.payload());
}

constexpr bool is_term(Value value) {
  return is_symbol(value, Symbol::term);
}

constexpr Value kTrue = Value::boolean(true);
constexpr Value kFalse = Value::boolean(false);

struct Term {
  enum class Kind : uint8_t {
    diagram,
    sum,
    product,
    maximum,
    minimum,
    both,
    negation,
    choice,       // the condition, the value if it holds, the value if not
    repeated,     // an operand of a sum or a product that stands for all copies of the repeated row
    exponential,  // a call of a function with f(x + y) = f(x) f(y) > 0
    call,
    connection,  // the count of `network`, up to `cap`; it is never worked out

    // These four are made only for gates; see gates.h.
    unknown,
    gate,
    clamp,      // a sum, and the least and the most that it is taken for
    remainder,  // a sum, and a modulus
  };

  Kind kind = Kind::diagram;
  uint8_t sorts = 0;
  bool reads_repeated_row = false;
  uint32_t first_cell = Diagrams::kNoCell;
  uint32_t last_cell = 0;
  uint32_t size = 1;  // the diagrams that it is made of; it saturates

  Values operands;
  const Function* function = nullptr;
  std::shared_ptr<const sweep::Network> network;
  uint32_t cap = sweep::CountRule::kNoCap;

  std::optional<Diagram> diagram;  // once it has been worked out
  size_t failed_limit = 0;         // or else the most that was tried
  Value negation;
};

// The row of a shortened lattice that stands for many.
struct Stretch {
  uint32_t first_cell = 0;
  uint32_t end_cell = 0;
  uint32_t reach =
      0;  // a term that reads the row, and spans more cells than this, differs on the true lattice
  uint64_t copies = 1;
};

class Gates;

class Terms {
 public:
  // The edges that working out a diagram may take: while tracing, and as a last resort.
  static constexpr size_t kQuickLimit = 30'000;
  static constexpr size_t kPatientLimit = 3'000'000;

  // Set where the trace stands for longer lattices too. A total that is compared with a constant then becomes
  // a rule, and nothing may follow from how large a total can get on this lattice.
  bool stands_for_longer = false;

  // It is then told of each number whose sign, or else whose very value, such a rule was built on.
  enum class Reliance : uint8_t { sign, value };
  std::function<void(const Rational&, Reliance)> on_reliance;

  // Set where the draws are no lattice. Calls then give gates, and nothing is worked out into a diagram.
  Gates* gates = nullptr;

  explicit Terms(Store& store) : store_(store), diagrams_(store.budget()) {}

  Store& store() const { return store_; }
  Diagrams& diagrams() { return diagrams_; }
  // A running variable's diagram is as long as the lattice, so this grows with it.
  size_t quick_limit() const { return quick_limit_; }
  void set_quick_limit(size_t limit) { quick_limit_ = limit; }

  const Stretch& stretch() const { return stretch_; }
  void set_stretch(Stretch stretch) { stretch_ = stretch; }

  // Operands come before the terms that are made of them.
  uint32_t size() const { return size_; }
  const Term& operator[](Value term) const {
    return blocks_[index_of(term) / kBlock][index_of(term) % kBlock];
  }

  bool is(Value value, Term::Kind kind) const { return is_term(value) && (*this)[value].kind == kind; }
  uint8_t sorts(Value value) const { return is_term(value) ? (*this)[value].sorts : sort_of(value); }
  bool is_boolean(Value value) const { return sorts(value) == kBoolean; }
  bool is_number(Value value) const { return (sorts(value) & kOther) == 0; }

  // Whether the value depends on how often the repeated row is repeated.
  bool is_stretched(Value value) const { return are_stretched_together({&value, 1}); }
  bool are_stretched_together(ValueSpan values) const;

  Value of(Diagram diagram);

  // Of numbers.
  Value sum(Value a, Value b) { return join(Term::Kind::sum, a, b); }
  Value product(Value a, Value b) { return join(Term::Kind::product, a, b); }
  Value extreme(Term::Kind kind, Value a, Value b);  // both are booleans, or neither can be
  Value repeated(Value a);
  Value exponential(Function function, Value exponent);

  Value connection(const std::shared_ptr<const sweep::Network>& network, uint32_t cap);

  // Of booleans.
  Value negation(Value a);
  Value both(Value a, Value b);
  Value either(Value a, Value b) { return negation(both(negation(a), negation(b))); }

  Value choice(Value condition, Value if_true, Value if_false);

  // A call that is only noted. The function must not fail.
  Value deferred(Function function, Values operands, uint8_t sorts);

  // Of a kind that only gates have.
  Value leaf(Term::Kind kind, Values operands, uint8_t sorts);

  // Once the draws have been laid out as a lattice, these say how to work out an unknown and a gate.
  void define(Value unknown, Diagram diagram) { edit(unknown).diagram = diagram; }
  void define(Value gate, Function function) {
    edit(gate).function = &functions_.emplace_back(std::move(function));
  }

  // If `term` is `base` with more operands of that kind joined on, those operands, joined.
  std::optional<Value> beyond(Value term, Value base, Term::Kind kind);

  // The operands of a conjunction or an extreme, and theirs in turn, each once.
  Values flatten(Value value, Term::Kind kind) const;

  // Nothing if that takes more than `limit` edges, or if the value is stretched.
  std::optional<Diagram> work_out(Value value, size_t limit, int depth = 0);

  // The value of a term that is no diagram, from those of its operands.
  Value evaluate(const Term& term, ValueSpan operands) const;

 private:
  static constexpr uint32_t kBlock = 256;

  Term& edit(Value term) { return blocks_[index_of(term) / kBlock][index_of(term) % kBlock]; }
  Value add(Term term);
  Term summary_of(ValueSpan operands) const;
  Value make(Term::Kind kind, Values operands, uint8_t sorts);
  Value join(Term::Kind kind, Value a, Value b);

  std::optional<Value> boolean_choice(Value condition, Value if_true, Value if_false);
  std::optional<Value> accumulating_choice(Value condition, Value if_true, Value if_false);

  std::optional<Diagram> apply(const Term& term, std::vector<Diagram> operands, size_t limit);
  std::optional<Diagram> apply_logic(const Term& term, std::span<const Diagram> operands, size_t limit);
  std::optional<Values> open_operands(Value term, size_t limit) const;
  Fold fold_of(const Term& term) const;

  Store& store_;
  Diagrams diagrams_;
  Stretch stretch_;

  std::vector<std::vector<Term>> blocks_;  // so that a term never moves
  uint32_t size_ = 0;
  std::deque<Function> functions_;
  std::unordered_map<Diagram, Value> by_diagram_;
  std::unordered_map<uint64_t, Diagram> known_logic_;  // negations, and conjunctions of two
  std::map<std::pair<const sweep::Network*, uint32_t>, Value> connections_;
  std::map<std::tuple<Term::Kind, uint64_t, uint64_t>, Value> extremes_;
  size_t quick_limit_ = kQuickLimit;
};

}  // namespace statesum::lattice
