// Finds the draws whose options differ only in the item that a list gains; see program/cards/postponed.h.
#pragma once

#include <functional>
#include <map>

#include "process/steps/stepper.h"

namespace statesum {

class PostponedDraws : public Expansion {
 public:
  explicit PostponedDraws(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  bool branch(const Draw& draw) override;

  // For the run that the stepper has saved, and any way to take one of that many options. True if it has
  // added one edge for them all. Otherwise the run is as it was saved.
  using Choose = std::function<void(uint64_t option)>;
  bool merge(uint64_t count, const Choose& choose);

  bool is_on() const;

 private:
  // Where an option has led, without the new item.
  struct Arrival {
    Stop stop;
    uint32_t list;
    std::string state;
    std::vector<SlotInput> slots;

    bool operator==(const Arrival&) const = default;
  };

  bool try_options(uint64_t count, const Choose& choose, Site site);
  std::optional<uint32_t> grown_list() const;

  Stepper& stepper_;
  Machine& machine_;
  std::vector<std::pair<uint32_t, size_t>> lists_;  // of the saved run: heap index and size
  std::map<Site, int64_t> failures_;                // less the merges
};

}  // namespace statesum
