#include "lattice/tracer/connections.h"

#include <fmt/format.h>
#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "lattice/terms/calls.h"
#include "program/containers/compare.h"
#include "program/grids/links.h"
#include "program/grids/views.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"

namespace statesum::lattice {

using Count = sweep::Network::Count;

bool Connections::has_method(std::string_view name) {
  return is_one_of(name,
                   {"edges._cycles", "edges.components", "edges._joined", "grid.clusters", "grid.joined"});
}

Value Connections::call(std::string_view name, Value lattice, ValueSpan arguments) {
  if (board_.extra_lines > 0) session_.decline("connections run the whole length of a long lattice");

  std::string key = fmt::format("{} {}", name, lattice.bits());
  for (const Value argument : arguments)
    key += argument.is_bound() ? " " + to_repr(session_.store, argument) : "";
  if (const auto known = known_.find(key); known != known_.end()) return known->second;

  lattice_ = lattice;
  geometry_ = geometry_of(session_.store, session_.store.items(lattice)[0]);
  Value result;
  if (name == "edges._joined") {
    result = arguments.size() == 2 ? contact(of_edges(Count::contact), arguments)
                                   : share_one_group(of_edges(Count::marked_groups), arguments);
  } else if (name == "grid.joined") {
    result = contact(of_cells(Count::contact, arguments[0], arguments[3]), arguments.subspan(1, 2));
  } else if (name == "grid.clusters") {
    result = term_of(of_cells(Count::groups, arguments[0], arguments[1]));
  } else {
    result = term_of(of_edges(name == "edges.components" ? Count::groups : Count::cycles));
  }
  return known_[key] = result;
}

// On a lattice, vertices are numbered in the order of the sweep, so that every row gets the same steps.
sweep::Network Connections::blank(Count count, uint32_t vertices_when) {
  Network network{count};
  if (count == Count::contact) network.vertices = {{0}, {0}};

  kept_.clear();
  vertices_.assign(geometry_.area(), 0);
  for (uint32_t index = 0; index < geometry_.area(); ++index) {
    const Point point = session_.trace.gates ? geometry_.point_at(index) : board_.point_of(index);
    if (geometry_.is_hole(point)) continue;
    vertices_[geometry_.index_of(point)] = network.vertices.size();
    network.vertices.push_back({cell_of(point), vertices_when});
  }
  return network;
}

sweep::Network Connections::of_edges(Count count) {
  const Store& store = session_.store;
  Network network = blank(count, Network::kAlways);
  const std::vector<Link> links = edges_of(store, store.items(lattice_)[0]);
  if (session_.trace.gates) {
    for (size_t index = 0; index < links.size(); ++index) {
      const Value kept = store.items(store.items(lattice_)[1])[index];
      if (kept == kZero) continue;
      if (kept != kOne && !session_.terms.is(kept, Term::Kind::unknown))
        session_.decline("which network this is depends on the draws");
      network.links.push_back({vertex_at(links[index].from), vertex_at(links[index].to)});
      kept_.push_back(kept);
    }
    return network;
  }

  for (const uint32_t offset : {0, 1}) {
    std::vector<bool>& choices = network.choice_sets.emplace_back();
    for (uint32_t choice = 0; choice < kEdgeChoices; ++choice) choices.push_back(keeps_edge(choice, offset));
  }
  for (const Link& link : links)
    network.links.push_back({vertex_at(link.from), vertex_at(link.to), cell_of(link.from), 1 + link.offset});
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
Value Connections::contact(Network network, ValueSpan targets) {
  for (const uint32_t terminal : {0, 1}) {
    for (const Point point : positions_at(session_.store, geometry_, targets[terminal]))
      network.links.push_back({terminal, vertex_at(point), cell_of(point)});
  }
  return network.vertices.size() == 2 ? kFalse : is_one(std::move(network), 1);
}

Value Connections::share_one_group(Network network, ValueSpan targets) {
  const auto positions = [&](Value target) { return positions_at(session_.store, geometry_, target); };
  for (const Points& points : mapped(targets, positions)) {
    if (points.empty()) return kFalse;
    if (points.size() > 1) session_.decline("a side is joined to more than one other terminal");
    network.vertices[vertex_at(points[0])].is_marked = true;
  }
  return is_one(std::move(network), 2);
}

Value Connections::is_one(Network network, uint32_t cap) {
  return apply_test(session_.terms, [](ValueSpan values) { return Value::boolean(values[0] == kOne); },
                    {term_of(std::move(network), cap)});
}

Value Connections::term_of(Network network, uint32_t cap) {
  if (network.vertices.empty()) return kZero;
  kept_.resize(network.links.size(), kOne);
  const auto shared = std::make_shared<Network>(std::move(network));
  if (session_.trace.gates) session_.trace.linkages.push_back({shared, kept_});
  return session_.terms.connection(shared, cap);
}

}  // namespace statesum::lattice
