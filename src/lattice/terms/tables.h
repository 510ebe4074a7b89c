// Functions of a few inputs, listed in full. A table does not say which its inputs are, so all the passes of
// a loop can share one, and what is worked out from it is worked out once.
#pragma once

#include <deque>
#include <optional>

#include "engine/state_table.h"
#include "program/values/store.h"

namespace statesum::lattice {

// A *domain* is a tuple of distinct constants in one fixed order. Tables name its values by their indexes.
Value make_domain(Store& store, Values values);
std::optional<uint32_t> find_in(const Store& store, Value domain, Value value);

using Column = std::vector<uint32_t>;
using TableId = uint32_t;  // equal tables have equal numbers

struct Table {
  Value domain;    // of its results
  Column entries;  // by the inputs' indexes, of which the last varies fastest
};

// Tables that feed each other. Its *slots* are its inputs, and then the result of each step.
struct Wiring {
  struct Step {
    TableId table;
    std::vector<uint32_t> slots;
  };

  std::vector<uint32_t> sizes;  // of the inputs
  std::vector<Step> steps;

  double combinations() const;
  void describe(std::vector<uint64_t>& words) const;
};

// A table without the inputs that it does not depend on.
struct Reduced {
  TableId table;
  std::vector<uint32_t> inputs;  // the places of the others
};

template <class Word>
std::string_view bytes_of(const std::vector<Word>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

class Tables {
 public:
  explicit Tables(Store& store) : store_(store), ids_(store.budget()), wirings_(store.budget()) {}

  const Table& operator[](TableId table) const { return tables_[table]; }
  uint32_t size_of(Value domain) const { return store_.items(domain).size(); }

  TableId intern(Table table);

  // The domain has just the results, or else both booleans.
  Table of_results(const Values& results) const;
  Reduced reduced(Table table, std::vector<uint32_t> sizes);

  // For each slot, its index at every combination of the inputs.
  std::vector<Column> run(const Wiring& wiring) const;

  // The last step as a function of the inputs.
  TableId composed(const Wiring& wiring);

 private:
  Store& store_;
  StateTable ids_;
  std::deque<Table> tables_;
  StateTable wirings_;
  std::vector<TableId> compositions_;
};

}  // namespace statesum::lattice
