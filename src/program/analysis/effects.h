// What running a piece of a module may do, with all that it calls.
#pragma once

#include <span>

#include "program/analysis/points_to.h"

namespace statesum::analysis {

// It points into the module. Once a statement is rewritten, only the others can still be asked about.
class Effects {
 public:
  Effects(const Node& module, const Setting& setting);

  const PointsTo& points_to() const { return points_to_; }
  const Places& places() const { return points_to_.places(); }

  // Objects that the node makes itself are left out of what it reads and writes.
  Effect of(const Node& node) const { return apart_from(node, {}); }
  Effect apart_from(const Node& node, std::span<const Node* const> parts) const;
  Effect of_itself(const Node& node) const;
  Effect of_call(const Node& function) const;
  Effect outside_calls(const Node& node, const Node& function) const;

  PlaceSet values_of(const Node& expression) const;

  // The member of the library that the expression certainly is, and otherwise "".
  std::string library_name(const Node& expression) const;

  // Whether making text of an instance may run the model's code.
  bool runs_text_methods() const;

  // Throws a Failure if the calls of the effect include a cache of a function that draws.
  void expect_no_cached_draw(const Effect& effect) const;

  // Gives each node its facts. It is the module that was analyzed.
  void annotate(Node& module) const;

 private:
  void find_recursion();
  void find_growing_loops(const Node& node, std::optional<PlaceId> function);
  void find_cache_effects();

  Effect own(const Node& node) const;
  void gather(const Node& node, std::span<const Node* const> skipped, Effect& sum) const;
  Effect with_calls(Effect effect, std::optional<PlaceId> ignored = std::nullopt) const;
  Effect seen_from(Effect effect, const PlaceSet& reads) const;
  Effect annotate_tree(Node& node, const Effect* loop) const;
  bool is_steady(const Node& node, const Effect& effect, const Effect& loop) const;

  Budget& budget_;
  PointsTo points_to_;
  std::map<PlaceId, Effect> added_to_bodies_;
  std::set<const Node*> growing_loops_;
};

bool is_pure(const Effect& effect);
bool is_harmless(const Effect& effect);

}  // namespace statesum::analysis
