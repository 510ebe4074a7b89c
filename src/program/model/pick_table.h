// The best picks at one `decide`. statesum.h describes the fields, under PolicyTable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "numbers/quantity.h"

namespace statesum {

struct PickTable {
  struct Column {
    std::string name;
    std::string path;
    std::string function;
    std::vector<std::string> values;
    std::optional<uint32_t> others;
    bool is_number = false;
    bool is_unordered = false;
  };

  struct Pick {
    std::string option;
    std::optional<uint32_t> memory;
    std::vector<std::pair<std::string, Quantity>> values;
  };

  struct Row {
    std::vector<std::pair<uint32_t, uint32_t>> ranges;
    uint32_t pick = 0;

    bool operator==(const Row&) const = default;
  };

  int line = 0;
  std::string call;
  int player = 0;
  std::vector<Column> columns;
  std::vector<Pick> picks;
  std::vector<Row> rows;
};

}  // namespace statesum
