// sorted() of many terms, as a circuit that holds for any terms. Where they are alike, graphs/pools.h draws
// them in order instead.
#pragma once

#include "lattice/paths/session.h"

namespace statesum::lattice {

class Sortings {
 public:
  explicit Sortings(Session& session) : session_(session), terms_(session.terms) {}

  // Nothing if the combinations are few, or if the values have no strict order.
  std::optional<Record> sorted(const Record& list, bool reverse);

  // The same items before they were sorted, for one who reads them in any order. Null for any other list.
  const Record* unsorted(const Record& list) const;

 private:
  struct Entry {
    Record before;
    Record after;
  };

  std::optional<Record> without_circuit(const Record& list);
  std::optional<Values> values_in_order(const Values& items);
  Values keys_of(const Record& list, Value order);
  Values by_insertion(const Values& keys);
  Values by_counting(const Values& keys, int64_t values);
  Values ascending(const Values& keys, int64_t values);

  Session& session_;
  Terms& terms_;
  std::vector<Entry> entries_;
};

}  // namespace statesum::lattice
