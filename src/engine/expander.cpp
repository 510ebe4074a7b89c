#include "engine/expander.h"

namespace statesum {

size_t Expander::expand(std::span<const NodeId> states, Graph& rows) {
  keys_.clear();
  for (const NodeId state : states.first(std::min(states.size(), kBatch))) keys_.push_back(table_.key(state));
  transitions_.clear();
  source_.expand(keys_, transitions_);
  budget_.poll();

  transitions_.find_hashes();
  number_successors(transitions_, table_, rows);
  return transitions_.state_count();
}

void Expander::expand_from(NodeId first, Graph& rows) {
  batch_.clear();
  for (NodeId node = first; node < table_.size() && batch_.size() < kBatch && goes_on(table_.key(node));
       ++node) {
    batch_.push_back(node);
  }

  if (batch_.empty()) {
    rows.finish_node();
  } else {
    expand(batch_, rows);
  }
}

void number_successors(const Transitions& batch, StateTable& table, Graph& rows) {
  // Far enough ahead to hide a miss of the cache, and near enough for the line to be there still.
  constexpr size_t kLookAhead = 32;
  const size_t count = batch.size();
  for (size_t i = 0; i < std::min(kLookAhead, count); ++i) table.prefetch(batch.hash(i));

  size_t next = 0;
  for (size_t state = 0; state < batch.state_count(); ++state) {
    const size_t end = batch.end_of_state(state);
    for (Edge* edge = rows.add_edges(end - next); next < end; ++next) {
      table.prefetch(batch.hash(std::min(next + kLookAhead, count - 1)));
      *edge++ = {table.intern(batch.successor(next), batch.hash(next)), batch.label(next)};
    }
    rows.finish_node();
  }
}

}  // namespace statesum
