// The methods of grids, edges and subgraphs that ask how things are connected, as terms.
#pragma once

#include <map>
#include <string_view>

#include "lattice/paths/session.h"

namespace statesum::lattice {

// A vertex of a set of edges chooses these two bits: for the edge to its right, and the one below it.
constexpr uint32_t kEdgeChoices = 4;

constexpr bool keeps_edge(uint32_t choice, uint32_t offset) {
  return (choice >> offset & 1) != 0;
}

class Connections {
 public:
  explicit Connections(Session& session) : session_(session), board_(session.trace.board) {}

  static bool has_method(std::string_view name);

  // The arguments are the machine's own values. Asking again gives the same term.
  Value call(std::string_view name, Value lattice, ValueSpan arguments);

 private:
  using Network = sweep::Network;

  Network blank(Network::Count count, uint32_t vertices_when);
  Network of_edges(Network::Count count);
  Network of_cells(Network::Count count, Value value, Value offsets);
  Value contact(Network network, ValueSpan targets);
  Value share_one_group(Network network, ValueSpan targets);
  Value is_one(Network network, uint32_t cap);
  Value term_of(Network network, uint32_t cap = sweep::CountRule::kNoCap);

  uint32_t vertex_at(Point point) const { return vertices_[geometry_.index_of(point)]; }

  // Among gates the cells are filled in later; see graphs/linked_draws.h.
  uint32_t cell_of(Point point) const { return session_.trace.gates ? 0 : board_.cell_of(point); }

  Session& session_;
  const Board& board_;

  // Of the network that is being built.
  Value lattice_;
  Geometry geometry_;
  std::vector<uint32_t> vertices_;  // by position
  Values kept_;                     // among gates; see Trace::Linkage

  std::map<std::string, Value> known_;
};

}  // namespace statesum::lattice
