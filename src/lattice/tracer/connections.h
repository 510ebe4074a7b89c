// The methods of grids and edges that ask how things are connected, as terms.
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

  // The arguments are the machine's own values, without the lattice. Asking again gives the same term.
  Value call(std::string_view name, ValueSpan arguments);

 private:
  using Network = sweep::Network;

  Network blank(Network::Count count, uint32_t vertices_when);
  Network of_edges(Network::Count count);
  Network of_cells(Network::Count count, Value value, Value offsets);
  Value contact(Network network, Value a, Value b);
  Value term_of(Network network);

  uint32_t vertex_at(Point point) const { return vertices_[board_.geometry.index_of(point)]; }

  Session& session_;
  const Board& board_;
  std::vector<uint32_t> vertices_;  // by position, in the network that is being built
  std::map<std::string, Value> known_;
};

}  // namespace statesum::lattice
