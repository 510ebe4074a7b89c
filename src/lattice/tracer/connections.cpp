#include "lattice/tracer/connections.h"

#include <algorithm>

#include "base/text.h"
#include "lattice/terms/calls.h"
#include "program/containers/compare.h"
#include "program/grids/views.h"
#include "program/values/printing.h"

namespace statesum::lattice {

using Count = sweep::Network::Count;

bool Connections::has_method(std::string_view name) {
  return is_one_of(name,
                   {"edges._cycles", "edges.components", "edges.joined", "grid.clusters", "grid.joined"});
}

Value Connections::call(std::string_view name, ValueSpan arguments) {
  if (board_.extra_lines > 0) session_.decline("connections run the whole length of a long lattice");

  std::string key(name);
  for (const Value argument : arguments)
    key += argument.is_bound() ? " " + to_repr(session_.store, argument) : "";
  if (const auto known = known_.find(key); known != known_.end()) return known->second;

  Value result;
  if (name == "edges.joined") {
    result = contact(of_edges(Count::contact), arguments[0], arguments[1]);
  } else if (name == "grid.joined") {
    result = contact(of_cells(Count::contact, arguments[0], arguments[3]), arguments[1], arguments[2]);
  } else if (name == "grid.clusters") {
    result = term_of(of_cells(Count::groups, arguments[0], arguments[1]));
  } else {
    result = term_of(of_edges(name == "edges.components" ? Count::groups : Count::cycles));
  }
  return known_[key] = result;
}

// Vertices are numbered in the order of the sweep, so that every row gets the same steps.
sweep::Network Connections::blank(Count count, uint32_t vertices_when) {
  const Geometry& geometry = board_.geometry;
  Network network{count};
  if (count == Count::contact) network.vertices = {{0}, {0}};

  vertices_.assign(geometry.area(), 0);
  for (uint32_t cell = 0; cell < geometry.area(); ++cell) {
    const Point point = board_.point_of(cell);
    if (geometry.is_hole(point)) continue;
    vertices_[geometry.index_of(point)] = network.vertices.size();
    network.vertices.push_back({cell, vertices_when});
  }
  return network;
}

sweep::Network Connections::of_edges(Count count) {
  Network network = blank(count, Network::kAlways);
  for (const uint32_t offset : {0, 1}) {
    std::vector<bool>& choices = network.choice_sets.emplace_back();
    for (uint32_t choice = 0; choice < kEdgeChoices; ++choice) choices.push_back(keeps_edge(choice, offset));
  }

  for (const Link& link : edges_of(board_.geometry)) {
    network.links.push_back(
        {vertex_at(link.from), vertex_at(link.to), board_.cell_of(link.from), 1 + link.offset});
  }
  return network;
}

sweep::Network Connections::of_cells(Count count, Value value, Value offsets) {
  Store& store = session_.store;
  Network network = blank(count, 1);
  std::vector<bool>& choices = network.choice_sets.emplace_back();
  for (const Value each : session_.trace.cell_values) choices.push_back(equals(store, each, value));

  const Points steps = pair_offsets(store, offsets);
  session_.note_pattern(steps);
  for (const Link& link : links_of(board_.geometry, steps)) {
    const uint32_t cell = std::max(board_.cell_of(link.from), board_.cell_of(link.to));
    network.links.push_back({vertex_at(link.from), vertex_at(link.to), cell});
  }
  return network;
}

// Vertices 0 and 1 are linked to the two targets. A path between them can be cut down to one within one
// group.
Value Connections::contact(Network network, Value a, Value b) {
  for (const uint32_t terminal : {0, 1}) {
    for (const Point point : positions_at(session_.store, board_.geometry, terminal == 0 ? a : b)) {
      network.links.push_back({terminal, vertex_at(point), board_.cell_of(point)});
    }
  }
  if (network.vertices.size() == 2) return kFalse;

  const Value count = session_.terms.connection(std::make_shared<const Network>(std::move(network)), 1);
  return apply_test(session_.terms,
                    [](ValueSpan values) { return Value::boolean(values[0] == Value::small(1)); }, {count});
}

Value Connections::term_of(Network network) {
  if (network.vertices.empty()) return Value::small(0);
  return session_.terms.connection(std::make_shared<const Network>(std::move(network)),
                                   sweep::CountRule::kNoCap);
}

}  // namespace statesum::lattice
