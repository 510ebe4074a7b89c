// The points that one run of the machine stands for; see program/undecided/coordinates.h.
//
// A run has two unknowns: x, the coordinate of the row that it began in, and y, which counts the options of a
// wide draw from 0. Its points are an interval of x, perhaps with a guard on the bits, and for each x an
// interval of y whose ends are affine in x. Every answer is the one at a single point, and narrows the rest.
#pragma once

#include "program/operations/runtime.h"
#include "program/undecided/coordinates.h"
#include "table/plan.h"

namespace statesum::tables {

using table::Affine;
using table::Extent;
using table::Guard;

// The table is given up. The reason completes "since ...".
struct Declined {
  std::string_view reason;
};

// Without `patience`, a table is tried at once and kept however little it gains.
inline bool is_patient(const Runtime& runtime) {
  return runtime.shortcuts.has(Shortcut::patience);
}

// A linear value in the unknowns, as small integers.
struct Form {
  int64_t x = 0;
  int64_t y = 0;
  int64_t constant = 0;

  bool moves() const { return x != 0 || y != 0; }
  Affine at(Affine of_y) const { return Affine{x, constant} + y * of_y; }
};

// `zero` is 0 at every point. It marks a number that is to become a coordinate.
enum class Unknown : uint32_t { x = 1 << 20, y, zero, first_shifted };

Value value_of(Store& store, Unknown unknown);

// The value with a number in place of x.
Value at_point(Store& store, Value value, int64_t point);

class Region : public Coordinates, Pinned {
 public:
  struct Part {
    Extent points;
    Guard guard;
  };

  explicit Region(Runtime& runtime)
      : runtime_(runtime), store_(runtime.store), serving_(runtime.mode.coordinates, this) {}

  // The point is one of the part's.
  void begin(Part part, int64_t point);

  Part part() const { return part_; }
  int64_t point() const { return point_; }
  bool is_consulted() const { return is_consulted_; }

  // The parts that have been cut off since this was last asked.
  std::vector<Part> take_rest();

  // The first value of the draw that `offer` has just set up, and its greatest y.
  std::optional<std::pair<Value, Affine>> take_offer() { return std::exchange(offer_, std::nullopt); }

  // For a run with y from `low` up to at most `top`. It narrows x to where there are such points.
  void begin_options(Affine low, Affine top);
  Affine last_option() const { return last_y_; }

  // Forgets y, and how the runs with it have narrowed x.
  void forget_options(Extent points);

  // Throws the WrongGuess about the coordinate for any other value.
  Form form_of(Value value) const;

  ValueSpan members() const { return members_; }
  std::optional<int> find_bit(Value member);

  bool holds(Comparison comparison, Value form) override;
  Value calculate(Operator operation, Value left, Value right) override;
  int64_t count_ones(Value form) override;
  int bit_of_member(Value member) override;
  Value offer(Value first, Value last) override;

 private:
  int64_t value_at_point(Form form) const {
    return form.x * point_ + form.y * first_y_(point_) + form.constant;
  }
  bool is_not_negative(Form form);
  void keep(Form not_negative);
  void keep(Affine not_negative) { part_.points = part_.points & not_negative.where_not_negative(); }
  void note_cut_points();

  Value divide(Value dividend, int64_t divisor, bool wants_remainder);
  Value mask(Operator operation, Value value, int64_t bits);
  int64_t bits_of(Form form, int64_t wanted);
  bool changes_only_known_bits(Form form) const;
  void decide_bits(int64_t wanted);
  Value plus(Value value, int64_t number) const;

  Runtime& runtime_;
  Store& store_;
  Scoped<Coordinates*> serving_;

  Part part_;
  int64_t point_ = 0;
  Extent uncut_points_;
  std::vector<Part> rest_;
  bool is_consulted_ = false;

  bool has_options_ = false;
  Affine first_y_;
  Affine last_y_;
  std::optional<std::pair<Value, Affine>> offer_;

  std::vector<std::pair<Value, int64_t>> shifted_;  // what the unknowns from `first_shifted` on stand for
  Values members_;                                  // by their bits in a set
};

}  // namespace statesum::tables
