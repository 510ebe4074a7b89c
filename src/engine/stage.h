// The states of a process, as a row of graphs that weight flows through in turn.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/graph.h"
#include "engine/source.h"

namespace statesum {

// In an open stage, weight follows all paths. In a clock's stage it goes from head to head a given number of
// times, and the nodes between two heads form no cycle. Weight leaves a stage at the nodes that have no
// edges, and at a clock's heads once the passes are used up.
struct Stage {
  struct Entry {
    NodeId from;  // in the stage before; the first stage has one entry, where the process starts
    NodeId to;
    uint64_t passes = 0;
  };

  struct End {
    NodeId node;
    std::string state;
  };

  Graph graph;
  std::vector<Entry> entries;
  std::vector<End> ends;

  // The nodes that were found but not expanded, where an exploration was cut short.
  std::vector<NodeId> unexplored;

  // By node. It is empty for an open stage.
  std::vector<bool> is_head;

  // By node, or empty: see Source::positions.
  std::vector<uint64_t> positions;

  // A clock's passes may have cycles after all, if it has few heads and every pass can end.
  bool has_cycles = false;

  bool is_clock() const { return !is_head.empty(); }
  bool is_endless() const { return is_clock() && entries[0].passes == kEndlessPasses; }
  uint64_t most_passes() const { return std::ranges::max(entries, {}, &Entry::passes).passes; }
};

}  // namespace statesum
