// What a piece of a model file may do: draw, or change something. It goes by names, and errs towards "may".
#pragma once

#include "program/compiler/names.h"

namespace statesum {

class Effects {
 public:
  // The statements are those of the top level, and must outlive this.
  explicit Effects(const Node& module);

  // Whether the node names something that draws. `hidden` are the local names, which are not the top level's.
  bool mentions_draw(const Node& node, const Names& hidden = {}) const;

  // Whether running a top-level statement may draw. Defining a function does not.
  bool runs_draw(const Node& statement) const;

  // Whether the node calls a function that is not known by name, such as a parameter.
  bool calls_unknown(const Node& node, const Names& hidden) const;

  // Whether evaluating the expression certainly draws nothing and changes nothing.
  // Reading the items of the `harmless` names does not count as changing them, even if they are defaultdicts.
  bool is_pure(const Node& expression, const Names& hidden, const Names& harmless = {}) const;

  // Whether some function assigns to the top-level name.
  bool is_reassigned(std::string_view name) const { return reassigned_.contains(name); }

  bool has_player() const { return has_player_; }

  // The top-level names that a top-level statement may assign, or whose values it may change.
  Names changes(const Node& statement) const;

  // "random.randint", if the node is a name or an attribute that leads to an import or a built-in.
  std::optional<std::string> library_name(const Node& node, const Names& hidden = {}) const;

 private:
  void find_methods(const Node& module);
  bool draws_by_name(const Node& definition) const;
  bool holds_drawer(const Node& value) const;
  bool is_pure_node(const Node& node, const Names& hidden, const Names& fresh) const;
  bool is_pure_call(const Node& call, const Names& hidden) const;
  bool is_pure_function(const Node& function) const;
  void add_mutated(const Node& root, Names& mutated) const;
  void add_changes_by_calls(const Node& node, Names& changed, std::set<const Node*>& visited) const;
  void find_hidden_changes(const Node& module);

  Imports imports_;  // of every scope
  Names top_level_names_;
  std::multimap<std::string, const Node*, std::less<>> functions_;
  std::multimap<std::string, std::string, std::less<>> aliases_;  // a name, and one whose value it may share
  Names reassigned_;
  bool has_player_ = false;

  // Functions by their names, and methods by theirs after a dot.
  Names drawers_;
  Names impure_functions_;

  // Reading can change these, so in a file that has them less is pure.
  bool has_default_dicts_ = false;
  bool has_loose_iterators_ = false;
};

}  // namespace statesum
