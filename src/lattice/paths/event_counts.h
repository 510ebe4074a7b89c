// What the tracer has done, in a form that shows whether each further line of a lattice makes it do the same
// again.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "base/source.h"

namespace statesum::lattice {

// It counts events. Take traces at four lengths in equal steps, and the events that each has over the one
// before. Those must be the same three times over, but for numbers that move on in equal steps.
class EventCounts {
 public:
  enum class Role : uint8_t {
    fixed,     // it has no number
    moving,    // the number may move in equal steps
    distance,  // its sign mattered, so it may only move away from 0
  };

  struct Event {
    uint64_t site;

    // A site may keep its books in two ways, 1 and 2, of which one must balance. Those of way 0 always must.
    uint8_t way;

    Role role;
    uint64_t key;
    int64_t number;

    auto operator<=>(const Event&) const = default;
  };

  void add(const Event& event, Span place);

  // Something of this size has not shown all that it does, unless the lattice is much longer.
  void add_size(uint64_t size, Span place);

  void add_work(uint64_t work) { work_ += work; }
  uint64_t work() const { return work_; }

  // A place at which the counts do not balance. The first is of a lattice with that many lines.
  static std::optional<Span> find_imbalance(std::span<const EventCounts* const> all_counts, uint64_t lines);

 private:
  std::map<Event, int64_t> counts_;
  std::map<uint64_t, Span> places_;  // by site

  uint64_t largest_size_ = 0;
  Span place_of_largest_;
  uint64_t work_ = 0;
};

}  // namespace statesum::lattice
