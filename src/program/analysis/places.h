// The heap as the analyses see it.
//
// A *place* is a variable, or stands for all the objects that one piece of syntax makes. Each place knows
// what it may hold at any time, so a set of places covers every value that an expression can have, and
// every object that a statement can change. This is Andersen's points-to analysis.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <unordered_set>
#include "program/containers/compare.h"
#include "program/library/traits.h"
#include "syntax/tree.h"

namespace statesum::analysis {

using PlaceId = uint32_t;

class PlaceSet {
 public:
  PlaceSet() = default;
  PlaceSet(std::initializer_list<PlaceId> ids);
  static PlaceSet of_unordered(std::vector<PlaceId> ids);

  // Both say whether the set grew.
  bool add(PlaceId id);
  bool add(const PlaceSet& others);

  void remove(const PlaceSet& others);

  bool empty() const { return ids_.empty(); }
  size_t size() const { return ids_.size(); }
  bool contains(PlaceId id) const { return std::ranges::binary_search(ids_, id); }
  bool meets(const PlaceSet& others) const;
  bool is_within(const PlaceSet& others) const { return std::ranges::includes(others.ids_, ids_); }

  template <class Test>
  PlaceSet where(const Test& test) const {
    PlaceSet kept;
    std::ranges::copy_if(ids_, std::back_inserter(kept.ids_), test);
    return kept;
  }

  auto begin() const { return ids_.begin(); }
  auto end() const { return ids_.end(); }
  bool operator==(const PlaceSet&) const = default;

  friend PlaceSet operator|(PlaceSet left, const PlaceSet& right) {
    left.add(right);
    return left;
  }

 private:
  std::vector<PlaceId> ids_;  // ascending
};

// The places and all that follow from them. `follow(id, add)` calls `add` with each set that `id` leads to.
template <class Follow>
PlaceSet closure(const PlaceSet& start, const Follow& follow) {
  std::vector<PlaceId> found(start.begin(), start.end());
  std::unordered_set<PlaceId> added;
  const auto add = [&](const PlaceSet& more) {
    for (const PlaceId id : more) {
      if (!start.contains(id) && added.insert(id).second) found.push_back(id);
    }
  };
  for (size_t done = 0; done < found.size();) follow(PlaceId{found[done++]}, add);
  return PlaceSet::of_unordered(std::move(found));
}

// Values that hold nothing and never change share one place for each type.
constexpr PlaceId kBoolean = 0;
constexpr PlaceId kInteger = 1;
constexpr PlaceId kNumber = 2;
constexpr PlaceId kText = 3;
constexpr PlaceId kScalar = 4;  // one of numpy's, which raises where Python's does not, and the reverse
constexpr PlaceId kNone = 5;

inline bool is_atom(PlaceId id) {
  return id <= kNone;
}

inline bool are_integers(const PlaceSet& values) {
  return values.is_within({kBoolean, kInteger});
}

inline bool are_numbers(const PlaceSet& values) {
  return std::ranges::all_of(values, [](PlaceId id) { return id <= kNumber; });
}

// What running some code may do.
struct Effect {
  enum Flag : uint16_t {
    draws = 1 << 0,
    weighs = 1 << 1,
    seeds = 1 << 2,
    fails = 1 << 3,  // on purpose: by `raise`, `assert` or an exit
    loops = 1 << 4,  // for ever
    yields = 1 << 5,
    calls_unknown = 1 << 6,
    rewires = 1 << 7,  // it may change what any name means, or what any later code does

    raises = 1 << 8,
    is_opaque = 1 << 9,  // it uses a harmless function that statesum lacks, which nobody knows not to raise
    runs_methods = 1 << 10,  // an operator or a built-in calls a special method of the model's
    prints = 1 << 11,
    asks = 1 << 12,  // for input
  };

  uint16_t flags = 0;
  PlaceSet reads;
  PlaceSet writes;
  PlaceSet callees;  // places whose `body` runs too

  bool has(unsigned any_of) const { return (flags & any_of) != 0; }
  void add(const Effect& other);
};

struct Place {
  enum class Kind : uint8_t {
    atom,
    variable,
    field,      // an attribute, or which keys a defaultdict has
    container,  // a list, set, dict or deque
    tuple,      // or another container that cannot change
    array,
    iterator,
    function,
    initializer,  // the `__init__` of the data class that it uses
    method,       // it holds the receivers, and uses the functions or has `traits`
    wrapper,
    property,    // it uses its getters, and holds its setters
    user_class,  // it uses its bases
    instance,    // it uses its class, and holds the tuple, int or str that it also is
    library,     // a module, or a member of one
    inert,
    foreign,  // nothing is known of it, but that it may share what it holds
  };

  Kind kind;
  std::string name;
  const syntax::Node* node = nullptr;
  const Traits* traits = nullptr;

  PlaceSet holds;  // the values of a variable, the items of a container, the results of a function
  PlaceSet uses;   // all else that it keeps alive: fields, captured variables, defaults, sources
  std::map<std::string, PlaceId, std::less<>> fields;

  // What a call of a function does, or a step of an iterator, or a missing key of a defaultdict.
  Effect body;

  bool is_data() const { return kind == Kind::container || kind == Kind::tuple || kind == Kind::array; }
  bool is_bar() const { return kind == Kind::iterator && traits != nullptr; }
  bool is_changeable() const { return kind == Kind::container || kind == Kind::array || kind == Kind::inert; }
};

class Places {
 public:
  Places();

  Place& operator[](PlaceId id) { return places_[id]; }
  const Place& operator[](PlaceId id) const { return places_[id]; }
  PlaceId size() const { return static_cast<PlaceId>(places_.size()); }

  PlaceId add(Place place);

  // The one place of this kind that the node makes, or one of several by their roles.
  PlaceId made_by(const syntax::Node* node, Place::Kind kind, std::string_view role = "");
  PlaceId field(PlaceId owner, std::string_view name);

  // Sets only grow, so the analysis is done once a whole pass has added nothing.
  void grow(PlaceSet& set, const PlaceSet& more) { has_grown_ |= set.add(more); }
  void note_growth() { has_grown_ = true; }
  bool take_growth() { return std::exchange(has_grown_, false); }

  PlaceSet of_kind(const PlaceSet& values, Place::Kind kind) const;

  // The values and all that they lead to, but not what lies behind a place for which `enters` is false.
  template <class Test>
  PlaceSet reach(const PlaceSet& values, const Test& enters) const {
    return closure(values, [&](PlaceId id, const auto& add) {
      if (!enters(id)) return;
      add(places_[id].holds);
      add(places_[id].uses);
    });
  }

  PlaceSet reach(const PlaceSet& values) const;

 private:
  std::deque<Place> places_;
  std::map<std::tuple<const syntax::Node*, Place::Kind, std::string>, PlaceId> sites_;
  bool has_grown_ = false;
};

}  // namespace statesum::analysis
