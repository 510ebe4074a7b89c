// Finds the rows that runs reach, how far each extends, and the moves between them.
//
// A row's extent is a hull, and may hold points that no run reaches. Those have the number 0 and do no harm,
// but a fault at one of them would not be real. So the planner declines at any fault, and leaves it to the
// machine.
#pragma once

#include "process/tables/walker.h"

namespace statesum::tables {

// The moves have a label for a weight, and may lead to Way::kEnded or Way::kDropped.
struct RowGraph {
  struct Label {
    Value weight;
    Values values;  // as in Way
  };

  std::vector<Extent> rows;
  std::vector<table::Move> moves;
  std::vector<Label> labels;
  std::vector<table::Scale> scales;
};

// The plan might well be finished with more, or with no limit.
struct OutOfRuns {};

// It declines unless its runs of the machine are far fewer than the edges that they stand for. It throws what
// Walker does.
RowGraph plan_rows(Exploration& exploration, Layout& layout, bool keeps_counters, double most_runs);

}  // namespace statesum::tables
