// Names the rows of a table, and sets the machine to one.
//
// A row is a state whose slots are given values that are affine in x. A run that arrives with such values in
// x and y leads into one row if they all lie on one line.
#pragma once

#include "process/states/state_codec.h"
#include "process/tables/axis.h"

namespace statesum::tables {

// What is chosen before a table is planned, or learned on the way.
struct Layout {
  std::optional<Axis> axis;

  // In place of an axis: a sum of counters, each with its coefficient, that is all that is compared of them.
  std::vector<LinearTerm> contrast;

  std::set<Site> stops;      // instructions that would read a coordinate, so that a row begins there
  std::set<Site> narrow;     // draws whose options are followed one by one after all
  std::set<Site> postponed;  // draws that are made when they are read

  Site last_draw = 0;  // for a refusal
};

class Rows {
 public:
  Rows(Machine& machine, Region& region, Layout& layout)
      : machine_(machine),
        store_(machine.store()),
        region_(region),
        layout_(layout),
        codec_(machine),
        keys_(store_.budget()) {
    keys_.intern("");
  }

  // Row 0 is before the start.
  table::RowId count() const { return keys_.size(); }

  struct Arrival {
    table::RowId row;
    Form point;
  };

  // For the run as it stands, which cannot go on afterwards. Nothing if its values do not lie on a line.
  std::optional<Arrival> arrive();

  // About the last arrival: what each counter's slot is, in x and the slots of the row before. The other
  // slots have 0.
  const Values& counters() const { return counters_; }

  // With a point, x is that number.
  void load(table::RowId row, std::optional<int64_t> point);

 private:
  // The slot is given `scale * (the tracked value) + rest`.
  struct Tracked {
    uint32_t slot;
    Form form;
    bool is_linear = false;  // so that it is on the axis if it does not move
    Value scale = kOne;
    Value rest = kZero;
  };

  void sort_slots();
  void track_contrast();
  std::optional<Form> find_line(std::vector<Affine>& line) const;

  Machine& machine_;
  Store& store_;
  Region& region_;
  Layout& layout_;
  StateCodec codec_;
  StateTable keys_;

  Buffer<char> key_;
  std::vector<Tracked> tracked_;
  std::vector<Affine> line_;
  Values counters_;
  Values given_;
};

}  // namespace statesum::tables
