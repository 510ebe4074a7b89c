// What running a piece of a module may do, with all that it calls.
#pragma once

#include <span>

#include "engine/components.h"
#include "program/analysis/points_to.h"

namespace statesum::analysis {

// Only the top level sets a constant, so within a function it does not matter which of them are read. A
// callee that touches nothing else then adds just its flags, and a long chain of calls need not be followed.
enum class Reads { all, beyond_constants };

// It points into the module. Once a statement is rewritten, only the others can still be asked about.
class Effects {
 public:
  Effects(const Node& module, const Setting& setting);

  const PointsTo& points_to() const { return points_to_; }
  const Places& places() const { return points_to_.places(); }

  // Objects that the node makes itself are left out of what it reads and writes.
  Effect of(const Node& node, Reads reads = Reads::all) const { return apart_from(node, {}, reads); }
  Effect apart_from(const Node& node, std::span<const Node* const> parts, Reads reads = Reads::all) const;
  Effect of_itself(const Node& node, Reads reads = Reads::all) const;
  Effect of_call(const Node& function) const;
  bool call_may_draw(const Node& function) const;
  Effect outside_calls(const Node& node, const Node& function) const;

  PlaceSet values_of(const Node& expression) const;

  // The member of the library that the expression certainly is, and otherwise "".
  std::string library_name(const Node& expression) const;

  // Whether making text of an instance may run the model's code.
  bool runs_text_methods() const;

  // Throws a Failure if the calls of the effect include a cache of a function that draws.
  void expect_no_cached_draw(const Effect& effect) const;

  // Gives each node its facts. It is the module that was analyzed.
  void annotate(Node& module) const { annotate_tree(module, nullptr); }

 private:
  // All that most facts need to know of an effect. Unlike its sets, this does not grow along a chain of
  // calls.
  struct Outline {
    uint16_t flags = 0;
    bool writes_variable = false;
    bool writes_object = false;
    bool reads_beyond_constants = false;

    void add(const Outline& other);
    bool has(unsigned any_of) const { return (flags & any_of) != 0; }
    bool touches_only_constants() const { return is_free_of(0) && !reads_beyond_constants; }
    bool is_free_of(unsigned any_of) const { return !writes_variable && !writes_object && !has(any_of); }
  };

  void find_recursion(const Components& circles);
  void outline_calls(const Components& circles);
  void find_growing_loops(const Node& node, std::optional<PlaceId> function);
  void find_cache_effects();

  Effect own(const Node& node) const;
  void gather(const Node& node, std::span<const Node* const> skipped, Effect& sum) const;
  Effect with_calls(Effect effect, std::optional<PlaceId> ignored = std::nullopt,
                    Reads wanted = Reads::all) const;
  bool is_constant(PlaceId id) const;
  Outline outline_with_calls(const Effect& effect) const;
  Outline seen_outline(const Effect& part, const Effect& whole) const;
  Effect seen_from(Effect effect, const PlaceSet& reads) const;
  Effect annotate_tree(Node& node, const Effect* loop) const;
  bool is_steady(const Node& node, const Effect& effect, const Effect& loop) const;
  bool recurs_purely(const Node& function) const;

  Budget& budget_;
  PointsTo points_to_;
  std::map<PlaceId, Effect> added_to_bodies_;
  std::set<const Node*> growing_loops_;
  std::set<PlaceId> recursive_;
  std::vector<Outline> outlines_;  // by place, of a call of it
};

bool is_pure(const Effect& effect);
bool is_harmless(const Effect& effect);

}  // namespace statesum::analysis
