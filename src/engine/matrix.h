// A sparse matrix that leads from one layer of states to the next.
#pragma once

#include <cstdint>
#include <cstring>

#include "base/buffer.h"
#include "engine/graph.h"

namespace statesum {

struct Entry {
  uint32_t source;
  uint32_t target;
  LabelId label;
};

struct Matrix {
  uint32_t sources = 0;
  uint32_t targets = 0;
  Buffer<Entry> entries;  // by ascending source; they may be parallel

  Matrix copy() const {
    Matrix result{sources, targets};
    result.entries.append({entries.begin(), entries.end()});
    return result;
  }

  bool operator==(const Matrix& other) const {
    const size_t bytes = entries.size() * sizeof(Entry);
    return sources == other.sources && targets == other.targets && entries.size() == other.entries.size() &&
           (bytes == 0 || std::memcmp(entries.data(), other.entries.data(), bytes) == 0);
  }
};

}  // namespace statesum
