#include "engine/expander.h"

namespace statesum {

size_t Expander::expand(std::span<const NodeId> states, Graph& rows) {
  keys_.clear();
  for (const NodeId state : states.first(std::min(states.size(), kBatch))) keys_.push_back(table_.key(state));
  transitions_.clear();
  source_.expand(keys_, transitions_);
  budget_.poll();

  // Far enough ahead to hide a miss of the cache, and near enough for the line to be there still.
  constexpr size_t kLookAhead = 16;
  hashes_.resize(transitions_.size() + kLookAhead);
  for (size_t i = 0; i < transitions_.size(); ++i) hashes_[i] = StateTable::hash(transitions_.successor(i));
  for (size_t i = 0; i < kLookAhead; ++i) table_.prefetch(hashes_[i]);

  size_t next = 0;
  for (size_t state = 0; state < transitions_.state_count(); ++state) {
    for (; next < transitions_.end_of_state(state); ++next) {
      table_.prefetch(hashes_[next + kLookAhead]);
      rows.add_edge(table_.intern(transitions_.successor(next), hashes_[next]), transitions_.label(next));
    }
    rows.finish_node();
  }
  return transitions_.state_count();
}

void Expander::expand_from(NodeId first, Graph& rows) {
  const auto goes_on = [&](NodeId node) {
    const Place place = place_of(table_.key(node));
    return place != Place::end && place != Place::clock_entry;
  };

  batch_.clear();
  for (NodeId node = first; node < table_.size() && batch_.size() < kBatch && goes_on(node); ++node)
    batch_.push_back(node);

  if (batch_.empty()) {
    rows.finish_node();
  } else {
    expand(batch_, rows);
  }
}

}  // namespace statesum
