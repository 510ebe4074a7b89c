#include "lattice/paths/event_counts.h"

#include <set>
#include <vector>

namespace statesum::lattice {
namespace {

using Event = EventCounts::Event;

// How many more events there are with each number, in ascending order.
using Change = std::vector<std::pair<int64_t, int64_t>>;

bool moves_evenly(EventCounts::Role role, int64_t first, int64_t second, int64_t third) {
  if (second - first != third - second) return false;
  if (role != EventCounts::Role::distance || second == first) return true;
  return first > 0 ? second > first : first < 0 && second < first;
}

bool balances(EventCounts::Role role, const std::vector<Change>& changes) {
  if (changes[0].size() != changes[1].size() || changes[0].size() != changes[2].size()) return false;

  for (size_t index = 0; index < changes[0].size(); ++index) {
    const auto [number, count] = changes[0][index];
    const int64_t more = changes[1][index].second - count;
    if (changes[2][index].second != count + 2 * more) return false;

    // A number that moves may be worked out anew in each line, as the `n - 1` of `r < n - 1` is.
    if (more != 0 && (changes[1][index].first == number || (more > 0) != (count > 0))) return false;
    if (!moves_evenly(role, number, changes[1][index].first, changes[2][index].first)) return false;

    // An event that gets rarer with each line would run out.
    if (count < 0 && changes[1][index].first == number) return false;
  }
  return true;
}

}  // namespace

void EventCounts::add(const Event& event, Span place) {
  ++work_;
  if (++counts_[event] == 1) places_.try_emplace(event.site, place);
}

void EventCounts::add_size(uint64_t size, Span place) {
  if (size <= largest_size_) return;
  largest_size_ = size;
  place_of_largest_ = place;
}

std::optional<Span> EventCounts::find_imbalance(std::span<const EventCounts* const> all_counts,
                                                uint64_t lines) {
  std::map<Event, std::vector<Change>> accounts;  // by the event without its number
  for (size_t step = 0; step + 1 < all_counts.size(); ++step) {
    std::map<Event, int64_t> gained = all_counts[step + 1]->counts_;
    for (const auto& [event, count] : all_counts[step]->counts_) gained[event] -= count;

    for (const auto& [event, count] : gained) {
      if (count == 0) continue;
      const Event account = {event.site, event.way, event.role, event.key, 0};
      accounts.try_emplace(account, all_counts.size() - 1)
          .first->second[step]
          .emplace_back(event.number, count);
    }
  }

  std::map<uint64_t, std::set<uint8_t>> failed_ways;  // by site
  for (const auto& [account, changes] : accounts) {
    if (!balances(account.role, changes)) failed_ways[account.site].insert(account.way);
  }

  // The earliest place in the model's text says the most.
  std::optional<Span> found;
  for (const auto& [site, ways] : failed_ways) {
    if (!ways.contains(0) && ways.size() < 2) continue;
    for (const EventCounts* events : all_counts) {
      const auto place = events->places_.find(site);
      if (place == events->places_.end()) continue;
      if (!found || !*found || (place->second && place->second.begin < found->begin)) found = place->second;
    }
  }

  if (!found && all_counts[0]->largest_size_ >= lines / 2) return all_counts[0]->place_of_largest_;
  return found;
}

}  // namespace statesum::lattice
