// A count that depends on how the vertices of a random graph are connected.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sweep/rules/effects.h"

namespace statesum::sweep {

// A graph whose vertices and links are there or not, as the cells choose.
struct Network {
  enum class Count : uint8_t {
    groups,         // of connected vertices
    cycles,         // the links that could go without parting any group
    contact,        // 1 if vertices 0 and 1 are in one group, and otherwise 0
    marked_groups,  // those with a marked vertex
  };

  static constexpr uint32_t kAlways = 0;

  // It is there if the cell makes one of the choices in `choice_sets[when]`.
  struct Vertex {
    uint32_t cell;
    uint32_t when = kAlways;
    bool is_marked = false;
  };

  // The same, if both its ends are there too. Neither may depend on a later cell.
  struct Link {
    uint32_t a;
    uint32_t b;
    uint32_t cell;
    uint32_t when = kAlways;
  };

  Count count = Count::groups;
  std::vector<Vertex> vertices;
  std::vector<Link> links;
  std::vector<std::vector<bool>> choice_sets = {{}};

  bool holds(uint32_t when, uint32_t choice) const { return when == kAlways || choice_sets[when][choice]; }

  // No run counts more.
  uint64_t most() const {
    return count == Count::contact ? 1 : count == Count::cycles ? links.size() : vertices.size();
  }
};

// What a sweep does with a network's count.
struct CountRule {
  static constexpr uint32_t kNoCap = ~uint32_t{0};

  // With a cap, the count stops there, and is part of the frontier's state.
  uint32_t cap = kNoCap;

  // By count, up to the cap: whether a run that ends with it is kept. If it is empty, all are.
  std::vector<bool> accepted;

  // It happens each time that the count goes up.
  EffectId tick = kNoEffect;

  auto operator<=>(const CountRule&) const = default;
};

struct Connection {
  std::shared_ptr<const Network> network;
  CountRule rule;
};

}  // namespace statesum::sweep
