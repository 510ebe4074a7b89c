// What one pass of a trial adds, whether that has been summed or simulated.
#pragma once

#include <map>
#include <vector>
#include "numbers/quantity.h"
#include "script/values/statistics.h"

namespace statesum::script {

struct Mean {
  Value value = kZero;
  double variance = 0;  // roughly
  std::optional<Noise> noise;
};

// For a histogram.
struct Table {
  struct Row {
    Values keys;  // that a pass touches
    Quantity chance;
  };

  std::vector<std::pair<Value, Mean>> entries;  // by ascending key
  std::vector<Row> rows;                        // none if it is simulated

  // The chance of a key that is not listed. A pass then touches no other.
  Quantity rest;
  bool rest_is_above = false;
  bool rest_is_below = false;

  bool only_counts = true;  // each pass adds 1 to a key that it touches
  uint64_t simulated_trials = 0;
};

struct Findings {
  std::vector<Mean> means;  // by column, of a tally's increment or a sample's number of items
  std::map<uint32_t, Table> tables;
};

}  // namespace statesum::script
