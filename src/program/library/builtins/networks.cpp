// Sets of edges, and connections on a lattice or a network that is known whole. See prelude/edges.py, and
// lattice/tracer/connections.h for the sweep.
#include <algorithm>

#include "base/collections.h"
#include "program/containers/compare.h"
#include "program/grids/links.h"
#include "program/grids/views.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"

namespace statesum {
namespace {

// The groups of positions that have been joined, as a forest of pointers to each group's root.
class Groups {
 public:
  explicit Groups(Geometry geometry) : geometry_(std::move(geometry)), parents_(geometry_.area(), kAbsent) {}

  const Geometry& geometry() const { return geometry_; }
  int64_t count() const { return count_; }
  int64_t cycles() const { return cycles_; }

  void add(int64_t index) {
    if (geometry_.is_hole(geometry_.point_at(index))) return;
    parents_[index] = index;
    ++count_;
  }

  void join(const Link& link) {
    const int64_t a = root(link.from);
    const int64_t b = root(link.to);
    if (a == kAbsent || b == kAbsent) return;

    parents_[a] = b;
    cycles_ += a == b ? 1 : 0;
    count_ -= a == b ? 0 : 1;
  }

  bool has_one_touching(const std::vector<Points>& targets) {
    std::vector<size_t> touched(parents_.size());  // by root: how many of the first targets
    for (size_t target = 0; target < targets.size(); ++target) {
      for (const Point point : targets[target]) {
        if (root(point) != kAbsent && touched[root(point)] == target) ++touched[root(point)];
      }
    }
    return std::ranges::count(touched, targets.size()) > 0;
  }

 private:
  static constexpr int64_t kAbsent = -1;

  int64_t root(Point point) {
    int64_t index = geometry_.index_of(point);
    if (parents_[index] == kAbsent) return kAbsent;
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
  }

  Geometry geometry_;
  std::vector<int64_t> parents_;
  int64_t count_ = 0;
  int64_t cycles_ = 0;
};

Value shape_of_self(const Call& call) {
  return call.store.items(call[0])[0];
}

Geometry geometry_of_self(const Call& call) {
  return geometry_of(call.store, shape_of_self(call));
}

const Values& contents_of_self(const Call& call) {
  return call.store.items(call.store.items(call[0])[1]);
}

Groups groups_of_edges(const Call& call) {
  Groups groups(geometry_of_self(call));
  for (int64_t index = 0; index < groups.geometry().area(); ++index) groups.add(index);

  const std::vector<Link> links = edges_of(call.store, shape_of_self(call));
  for (size_t index = 0; index < links.size(); ++index) {
    if (contents_of_self(call)[index].as_word() != 0) groups.join(links[index]);
  }
  return groups;
}

Groups groups_of_cells(const Call& call, Value offsets) {
  Groups groups(geometry_of_self(call));
  for (int64_t index = 0; index < groups.geometry().area(); ++index) {
    if (equals(call.store, contents_of_self(call)[index], call[1])) groups.add(index);
  }
  for (const Link& link : links_of(groups.geometry(), pair_offsets(call.store, offsets))) groups.join(link);
  return groups;
}

Value are_joined(const Call& call, Groups groups, ValueSpan targets) {
  const auto positions = [&](Value target) { return positions_at(call.store, groups.geometry(), target); };
  return Value::boolean(groups.has_one_touching(mapped(targets, positions)));
}

// For each vertex in reading order: a tuple with 1 or 0 for each of its edges, and whether it is `a` or `b`.
// It only moves those values around, so the tracer can use it too.
Value edges_by_vertex(const Call& call) {
  Store& store = call.store;
  const Geometry geometry = geometry_of_self(call);

  std::vector<Values> incident(geometry.area());
  const std::vector<Link> links = edges_of(store, shape_of_self(call));
  for (size_t index = 0; index < links.size(); ++index) {
    for (const Point end : {links[index].from, links[index].to}) {
      incident[geometry.index_of(end)].push_back(contents_of_self(call)[index]);
    }
  }

  Points ends;
  for (const size_t argument : {1, 2}) {
    if (call[argument].is_bound()) ends.push_back(position_of(store, geometry, call[argument]));
  }

  Values vertices;
  for (int64_t index = 0; index < geometry.area(); ++index) {
    const Point point = geometry.point_at(index);
    if (geometry.is_hole(point)) continue;
    vertices.push_back(
        store.pair(store.tuple(incident[index]), Value::boolean(std::ranges::count(ends, point) > 0)));
  }
  return store.tuple(vertices);
}

Value has_vertex(const Call& call) {
  return Value::boolean(!positions_at(call.store, geometry_of_self(call), call[1]).empty());
}

Value count_edges(const Call& call) {
  const Geometry geometry = geometry_of(call.store, call[0]);
  call.store.expect_items(2 * static_cast<double>(geometry.rows) * static_cast<double>(geometry.cols));
  return Value::small(std::ssize(edges_of(geometry)));
}

}  // namespace

Builtins network_builtins() {
  return {
      {"statesum._edge_count", "shape", count_edges},
      {"statesum._make_edges", "shape kept",
       [](const Call& call) { return call.store.immutable(Type::lattice, call.arguments, kEdgesTag); }},

      {"edges._kept", "self:identity", [](const Call& call) { return call.store.items(call[0])[1]; }},
      {"edges._vertices", "self:identity",
       [](const Call& call) { return vertices_of(call.store, shape_of_self(call)); }},
      {"edges._ends", "self:identity",
       [](const Call& call) { return call.store.tuple(ends_of(call.store, shape_of_self(call))); }},
      {"edges._by_vertex", "self:identity a? b?", edges_by_vertex},
      {"edges._has_vertex", "self:identity position", has_vertex},
      {"edges._cycles", "self:identity",
       [](const Call& call) { return Value::small(groups_of_edges(call).cycles()); }},
      {"edges.components", "self:identity",
       [](const Call& call) { return Value::small(groups_of_edges(call).count()); }},
      {"edges._joined", "self:identity *targets",
       [](const Call& call) { return are_joined(call, groups_of_edges(call), call.arguments.subspan(1)); }},

      {"grid.clusters", "self value offsets?",
       [](const Call& call) { return Value::small(groups_of_cells(call, call[2]).count()); }},
      {"grid.joined", "self value a b offsets?",
       [](const Call& call) {
         return are_joined(call, groups_of_cells(call, call[4]), call.arguments.subspan(2, 2));
       }},
  };
}

}  // namespace statesum
