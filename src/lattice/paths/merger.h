// Joins paths that have met again.
#pragma once

#include <set>

#include "lattice/paths/session.h"

namespace statesum::lattice {

class Merger {
 public:
  explicit Merger(Session& session) : session_(session), terms_(session.terms) {}

  // One path for all their runs, with a choice wherever they differ. Nothing if there are none.
  std::optional<Path> merge(Paths paths);

  // Notes that the test is `larger > smaller` or `larger >= smaller`, so that choosing by it is an extreme.
  void note_order(Value test, Value larger, Value smaller);

  // The first where the test holds, and otherwise the second. They may be any values.
  Value merge_values(Value test, Value a, Value b);

 private:
  std::optional<Value> as_extreme(Value test, Value a, Value b);

  Record merge_records(Value test, const Record& a, const Record& b);
  Record merge_items(Value test, const Record& a, const Record& b);
  Record merge_lists(Value test, const Record& a, const Record& b);
  Record merge_dicts(Value test, const Record& a, const Record& b);
  Record merge_sets(Value test, const Record& a, const Record& b);

  Session& session_;
  Terms& terms_;
  std::set<std::array<uint64_t, 3>> orders_;
};

}  // namespace statesum::lattice
