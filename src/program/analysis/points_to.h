// Follows every value of a module to all the places where it can go, and notes what each node does there.
//
// It runs the syntax on sets of places, taking both sides of every branch, until no set grows. Calls of one
// function share its variables. The files `points_to_*.cpp` share the class out by kind of work.
#pragma once

#include <optional>
#include <unordered_map>

#include <set>
#include "base/scoped.h"
#include "program/analysis/exception_types.h"
#include "program/analysis/names.h"
#include "program/analysis/places.h"
#include "program/containers/indexing.h"
#include "program/values/store.h"

namespace statesum::analysis {

// The role of a container whose items are variables, as `globals()` gives.
constexpr std::string_view kNamespace = "<namespace>";

// The field of an instance or a class that has been set under a name that is not known.
constexpr std::string_view kAnyField = "*";
// The role of the method place that `super()` gives, which holds the receivers and uses the classes.
constexpr std::string_view kParent = "<super>";
// The role of the wrapper place that uses the default factory of a data class's field.
constexpr std::string_view kFactory = "<factory>";

inline bool is_special(std::string_view name) {
  return name.starts_with("__") && name.ends_with("__");
}

inline bool is_text_method(std::string_view name) {
  return is_one_of(name, {"__str__", "__repr__", "__format__"});
}

// What is known of a module's surroundings.
struct Setting {
  Store& store;
  std::vector<std::pair<std::string, Value>> given;  // globals that have a value from the start
  std::vector<std::string> entries;                  // functions that are called, with their defaults
};

// What one node does apart from its children, and the values that it may have.
struct NodeSummary {
  Effect effect;
  PlaceSet values;
};

class PointsTo {
 public:
  // The module must outlive it.
  PointsTo(const Node& module, const Setting& setting);

  const Places& places() const { return places_; }

  // Null for a node that does nothing itself, or that no run reaches.
  const NodeSummary* step(const Node& node) const;

  // The place of a function, a lambda or a generator expression, if it may be called.
  std::optional<PlaceId> called(const Node& function) const;

  // The variable that a name stands for there, if it is one.
  std::optional<PlaceId> variable_of(const Node& name) const;
  const std::map<std::string, PlaceId, std::less<>>& globals() const {
    return scopes_.at(&module_).variables;
  }

  // The variables that are assigned more than once, the objects that are changed, and the caches whose keys
  // may be equal without being the same.
  const PlaceSet& unsteady() const { return unsteady_; }

  // The variables that a nested function shares.
  const PlaceSet& captured() const { return captured_; }

  bool has_handlers() const { return has_handlers_; }

 private:
  using Kinds = Place::Kind;

  struct Scope {
    enum class Kind { module, function, comprehension, class_body };

    Kind kind;
    Scope* parent = nullptr;
    std::optional<PlaceId> function;  // whose calls hold its variables
    std::map<std::string, PlaceId, std::less<>> variables;
    Names globals;
    bool has_only_targets = false;
  };

  struct Function {
    Scope* scope;
    bool is_generator = false;
    bool is_called = false;
  };

  struct Class {
    enum Trait : uint8_t { data = 1, tuple = 2, enumeration = 4, has_any_member = 8 };

    uint8_t traits = 0;  // its own
    PlaceSet bases;
    PlaceSet plain;  // the int or str that its members are
    Names certain;   // what its body surely defines, and so hides in its bases
    Names members;   // of an enumeration
    std::vector<Annotated> fields;
  };

  struct Arguments {
    std::vector<PlaceSet> positional;
    std::vector<std::pair<std::string, PlaceSet>> named;
    PlaceSet loose;  // any number more, by position or by name

    PlaceSet all() const { return first() | rest(); }
    PlaceSet first() const;
    PlaceSet rest() const;
    Arguments after(const PlaceSet& receiver) const;
    bool has_named(std::string_view name) const;
  };

  // The special methods that an operation may call.
  enum class Methods {
    truth,
    text,
    comparing,
    looping,
    indexing,
    storing,
    context,
    arithmetic,
    in_place,
    reading,
    all
  };

  // While the result lasts, what is noted is the node's own doing.
  Scoped<const Node*> visiting(const Node& node) { return {node_, &node}; }

  // points_to.cpp: scopes, variables and notes
  void declare_module();
  void run_functions(int pass);
  PlaceSet places_of(Value given);
  Scope& open_scope(const Node& node, Scope::Kind kind, const Names& names);
  std::optional<PlaceId> look_up(std::string_view name, const Scope*& owner);
  PlaceSet load(const Node& name);
  PlaceSet unassigned(const std::string& name);
  void bind(const std::string& name, const PlaceSet& values);
  void note_variable(PlaceId variable, const Scope& owner, PlaceSet Effect::* access);
  void note(const Effect& effect);
  void flag(unsigned flags) { note({static_cast<uint16_t>(flags)}); }
  void raises_unless(bool is_safe) { flag(is_safe ? 0 : Effect::raises); }
  void read(const PlaceSet& values);
  void write(PlaceId place, const PlaceSet& values = {});
  PlaceId make(Kinds kind, const PlaceSet& items, std::string_view role = "");

  // points_to_statements.cpp
  void run(const Node& statement);
  void run_loop(const Node& loop);
  void run_block(const Node& block);
  void assign(const Node& target, const PlaceSet& values);
  void assign_from(const Node& statement);
  void augment(const Node& statement);
  void handle(const Node& handler);
  void enter_context(const Node& item);
  void import(const Node& statement);
  void run_unparsed(const Node& statement);
  PlaceSet decorate(const Node& definition, PlaceSet values);

  // points_to_expressions.cpp
  PlaceSet evaluate(const Node& expression);
  PlaceSet evaluate_kind(const Node& expression);
  PlaceSet evaluate_iterable(const Node& iterable);
  PlaceSet test(const PlaceSet& values);
  PlaceSet evaluate_yield(const Node& yield);
  PlaceSet evaluate_display(const Node& display);
  PlaceSet evaluate_table(const Node& literal, int depth);
  PlaceSet evaluate_formatted(const Node& piece);
  void look_up_in(const PlaceSet& values, const Node* pattern = nullptr);
  PlaceSet evaluate_binary(const Node& binary);
  PlaceSet evaluate_comparison(const Node& comparison);
  PlaceSet evaluate_comprehension(const Node& comprehension);
  PlaceSet run_clauses(const Node& comprehension, const PlaceSet& first);
  PlaceSet operate(std::string_view sign, const PlaceSet& left, const PlaceSet& right);
  bool cannot_raise(const Node& operation, const PlaceSet& left, const PlaceSet& right);
  bool formats_safely(const std::vector<PlaceSet>& values, const std::function<void(ValueSpan)>& format);

  // points_to_objects.cpp
  PlaceSet inspect(const PlaceSet& values, Methods methods, const PlaceSet& others = {});
  PlaceSet touch(const PlaceSet& values, Methods methods, const PlaceSet& others = {});
  PlaceSet contents(const PlaceSet& values) const;
  PlaceSet items_of(const PlaceSet& values);
  PlaceSet get_item(const PlaceSet& containers, const PlaceSet& index, bool is_slice);
  void set_item(const PlaceSet& containers, const PlaceSet& values);
  PlaceId copy_of(PlaceId container);
  PlaceSet member_of_module(PlaceId module, const std::string& name);
  PlaceSet attribute(const PlaceSet& owners, const std::string& name);
  PlaceSet field_of(PlaceId owner, const std::string& name);
  PlaceSet member_of_object(PlaceId object, const std::string& name);
  static bool may_run(Methods methods, std::string_view name);
  PlaceSet run_special_methods(PlaceId instance, Methods methods, const PlaceSet& arguments);
  void set_member(PlaceId module, const std::string& name, const PlaceSet& values);
  void run_setters(PlaceId instance, const std::string& name, const PlaceSet& values);
  void set_attribute(const PlaceSet& owners, const std::string& name, const PlaceSet& values);

  // points_to_calls.cpp
  PlaceId define_function(const Node& definition);
  void run_function(PlaceId id);
  PlaceSet evaluate_call(const Node& call);
  PlaceSet call(const PlaceSet& callees, const Arguments& arguments);
  PlaceSet call_one(PlaceId callee, const Arguments& arguments);
  PlaceSet call_function(PlaceId id, const Arguments& arguments);
  void pass_arguments(PlaceId id, const Arguments& arguments);
  PlaceSet call_wrapper(PlaceId wrapper, const Arguments& arguments);
  void note_keys(PlaceId cache, const Arguments& arguments);

  PlaceSet call_unknown(const PlaceSet& arguments, const Traits* bounds = nullptr);
  PlaceSet use_foreign(PlaceId foreign, const PlaceSet& arguments);
  PlaceSet all_variables();

  // points_to_classes.cpp
  PlaceSet define_class(const Node& definition);
  bool take_bases(PlaceId id, const PlaceSet& bases);
  void run_class_body(const Node& definition, PlaceId id);
  void mark_class(PlaceId id, uint8_t traits);
  PlaceSet lineage_of(PlaceId owner) const;
  bool has_trait(PlaceId owner, uint8_t traits) const;
  bool is_defined(const PlaceSet& classes, const std::string& name) const;
  PlaceSet definers(const PlaceSet& classes, const std::string& name) const;
  PlaceSet classes_of(PlaceId owner) const;
  PlaceSet with_plain(PlaceId instance) const;
  PlaceSet member_of_class(PlaceId owner, const std::string& name);
  PlaceSet member_of_parent(PlaceId parent, const std::string& name);
  PlaceSet bind_members(PlaceId owner, const std::string& name, const PlaceSet& classes);
  PlaceSet bind_member(PlaceId owner, const std::string& name, PlaceId member);
  void set_accessors(PlaceId property, const std::string& maker, const Arguments& arguments);
  PlaceSet construct(PlaceId user_class, const Arguments& arguments);

  // points_to_records.cpp
  PlaceSet members_of(PlaceId enumeration);
  void define_members(PlaceId enumeration, const PlaceSet& values);
  PlaceSet make_class(const Traits& traits, const std::string& name, const Arguments& arguments);
  void fill_tuple(PlaceId instance, const PlaceSet& values);
  PlaceSet attribute_of_record(PlaceId owner, const std::string& name);
  PlaceSet make_data_class(const std::string& name, const Arguments& arguments);
  PlaceSet make_field(const Arguments& arguments);
  bool list_fields(PlaceId user_class, std::vector<std::string>& names) const;
  void initialize(PlaceId user_class, const Arguments& arguments);
  PlaceSet replace_fields(const Arguments& arguments);
  PlaceSet with_fields(PlaceSet values);

  // points_to_reflection.cpp
  PlaceSet apply_own_rule(const Traits& traits, const std::string& name, const Arguments& arguments);
  PlaceSet types_of(const PlaceSet& values);
  std::optional<std::string> written_name(const std::string& function) const;
  Names attribute_names(PlaceId owner) const;
  PlaceSet named_attribute(const std::string& function, const PlaceSet& owners);
  void set_named_attribute(const std::string& function, const Arguments& arguments);
  PlaceSet apply_getter(const Traits& traits, const std::string& name, const Arguments& arguments);
  PlaceSet configure_parser(const Traits& traits, const Arguments& arguments);
  PlaceSet parse_options(const Traits& traits, const std::string& name, const Arguments& arguments);

  // points_to_library.cpp
  PlaceSet library(const std::string& name);
  bool is_foreign(PlaceId id) const;
  bool is_inert(PlaceId id) const;
  PlaceSet beyond_containers(const PlaceSet& values) const;
  PlaceId bounded_foreign(const PlaceSet& shared);
  PlaceSet callables(const PlaceSet& values) const;
  PlaceSet make_bar(const Traits& traits, const Arguments& arguments);
  PlaceSet use_inert(PlaceId inert, const PlaceSet& arguments);
  PlaceSet call_library(const Traits& traits, const std::string& name, const Arguments& arguments);
  bool may_write_elsewhere(const Traits& traits, const Arguments& arguments) const;
  PlaceSet call_lazily(const Traits& traits, const std::string& name, const Arguments& arguments);
  PlaceSet apply(const Traits& traits, const std::string& name, const Arguments& arguments);
  PlaceSet call_back(const Traits& traits, const PlaceSet& functions, const Arguments& arguments,
                     const PlaceSet& items);
  static PlaceSet candidates(const Arguments& arguments);
  PlaceSet stored_items(const Arguments& arguments) const;
  PlaceSet result_of(const Traits& traits, const std::string& name, const Arguments& arguments,
                     const PlaceSet& items, const PlaceSet& called);
  PlaceSet make_nest(const Traits& traits, const Arguments& arguments, const PlaceSet& inside);
  bool is_safe_call(const Traits& traits, const std::string& name, const Arguments& arguments);
  const Node* written_pattern(const std::string& name) const;
  bool is_safe_pattern(const std::string& name, const Arguments& arguments);

  const Node& module_;
  Store& store_;
  ExceptionBases exceptions_;
  std::vector<std::string> starred_modules_;

  Places places_;
  std::unordered_map<const Node*, NodeSummary> steps_;
  std::unordered_map<const Node*, PlaceId> variables_;
  std::map<const Node*, Scope> scopes_;
  std::map<PlaceId, Function> functions_;
  std::map<PlaceId, Class> classes_;
  Names deleted_members_;              // of any class
  bool has_irregular_fields_ = false;  // some field of a data class is not passed by position
  std::unordered_map<const Node*, PlaceId> function_places_;
  std::map<PlaceId, const Node*> assigners_;
  PlaceSet unsteady_;
  PlaceSet captured_;
  PlaceSet raised_;
  PlaceSet deleted_;
  PlaceSet built_at_top_;  // the globals that a statement of the top level itself assigns
  // Besides `try` and `with`, Python itself catches what a property, `__next__` or `__getitem__` raises.
  void note_handler() {
    if (!std::exchange(has_handlers_, true)) places_.note_growth();
  }
  bool has_handlers_ = false;

  // Where the walk is.
  Scope* scope_ = nullptr;
  const Node* node_ = nullptr;
  const Node* looped_over_ = nullptr;
  int loops_around_ = 0;
  std::vector<PlaceId> bound_;     // the variables that certainly have a value here
  std::vector<PlaceId> deferred_;  // iterators and the like, which do again later what is noted now
  std::set<std::pair<PlaceId, std::vector<PlaceId>>> unknown_calls_;  // of this pass, with `deferred_`
  std::vector<PlaceId> busy_;  // calls that are being followed, so that a circle of them ends
  bool has_stdout_ = false;    // so any inert object may be that
};

}  // namespace statesum::analysis
