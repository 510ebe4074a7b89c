// Compares the run at the end of a pass with its world, and reads off what the pass has added.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include "script/trials/joined_worlds.h"

namespace statesum::script {

class PassEnd {
 public:
  // The machine's frames above the first are those of that world. A change revises the trial's habits if it
  // is the last of the joined ones. Throws Revised, NotATrial or WrongGuess.
  PassEnd(Machine& machine, const JoinedWorlds& worlds, size_t world, Trial& trial, bool is_last,
          std::span<const uint32_t> hidden_globals);

  // By column: what its stand-in has become, or unbound if nothing holds it.
  const Values& yields() const { return yields_; }

  // Whether the next pass could find that object.
  bool outlasts_pass(Value object) const { return matches_.contains(index_of(object)); }

 private:
  void compare_frames(const Stack& then);
  void compare(const Location& location, Value now, Value then);
  bool is_same(Value now, Value then);
  bool holds_role(const Location& location, Value now, uint32_t column);
  void compare_objects(Value now, Value then);
  void compare_attributes(uint32_t owner, const Values& now, const Values& then);
  bool has_same_shape(const Object& now, const Object& then) const;
  bool has_same_members(const Object& now, const Object& then) const;
  void note(const Location& location, Value now) { changes_.emplace(location, now); }

  Machine& machine_;
  Store& store_;
  const JoinedWorlds& worlds_;
  Trial& trial_;

  Values yields_;
  std::unordered_map<uint32_t, Value> matches_;  // by the index of an object of the run: the world's
  std::unordered_set<uint32_t> matched_;         // of the world
  std::vector<std::pair<Value, Value>> pending_;
  std::map<Location, Value> changes_;
};

}  // namespace statesum::script
