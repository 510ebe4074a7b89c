#include "script/values/spoiling.h"

#include <deque>
#include <unordered_map>
#include "program/containers/attributes.h"
#include "program/model/scripts.h"
#include "script/values/memory.h"

namespace statesum::script {
namespace {

using analysis::Place;
using analysis::PlaceId;
using analysis::PlaceSet;

// It goes down from each variable through the run's objects and, in step, through the places that they may
// be.
class Spoiler {
 public:
  Spoiler(Machine& machine, const analysis::Effects& effects, const PlaceSet& writes, Value unknown)
      : machine_(machine),
        store_(machine.store()),
        stack_(machine.stack()),
        points_to_(effects.points_to()),
        places_(effects.places()),
        writes_(writes),
        unknown_(unknown) {}

  void run() {
    visit_objects();
    for (const PlaceId variable : places_.of_kind(writes_, Place::Kind::variable)) spoil_variable(variable);
    Memory(machine_).replace(std::move(spoilt_), unknown_);
  }

  // Spoils attributes and cells, and gives the objects that have changed as a whole.
  const Replacements& visit_objects() {
    const PlaceSet variables = places_.of_kind(writes_, Place::Kind::variable);
    if (variables.size() < writes_.size() || variables.meets(points_to_.captured())) {
      for_each_variable([&](Value value, const PlaceSet& held) {
        if (value.is_on_heap() && places_.reach(held).meets(writes_)) pending_.emplace_back(value, held);
      });
      for (; !pending_.empty(); pending_.pop_front()) visit(pending_.front().first, pending_.front().second);
    }
    return spoilt_;
  }

 private:
  static bool is_script(const Frame& frame) { return frame.code->name == kTopLevelName; }

  bool is_global(PlaceId variable) const {
    const auto global = points_to_.globals().find(places_[variable].name);
    return global != points_to_.globals().end() && global->second == variable;
  }

  // A function's variable stands for all those of its name.
  PlaceSet held_by(const std::string& name, bool may_be_global, bool may_be_local) const {
    PlaceSet held;
    for (PlaceId id = 0; id < places_.size() && !name.empty(); ++id) {
      if (places_[id].kind == Place::Kind::variable && places_[id].name == name &&
          (is_global(id) ? may_be_global : may_be_local))
        held.add(places_[id].holds);
    }
    return held;
  }

  template <class Visit>
  void for_each_variable(Visit visit) {
    for (uint32_t global = 0; global < stack_.globals.size(); ++global) {
      if (stack_.globals[global].is_on_heap())
        visit(stack_.globals[global], held_by(machine_.program().global_names()[global], true, false));
    }
    for (const Frame& frame : stack_.frames) {
      for (size_t reg = 0; reg < frame.code->registers.size() && !frame.code->is_prelude; ++reg) {
        const Value value = stack_.registers[frame.base + reg];
        if (value.is_on_heap())
          visit(value, held_by(frame.code->registers[reg].name, is_script(frame), true));
      }
    }
  }

  void spoil_variable(PlaceId variable) {
    const std::string& name = places_[variable].name;
    const std::vector<std::string>& globals = machine_.program().global_names();
    if (const auto global = std::ranges::find(globals, name); global != globals.end() && is_global(variable))
      machine_.store_global(static_cast<uint32_t>(global - globals.begin()), unknown_);

    for (const Frame& frame : stack_.frames) {
      const bool is_own = is_global(variable) ? is_script(frame) : &frame == &stack_.frames.back();
      for (size_t reg = 0; reg < frame.code->registers.size() && !frame.code->is_prelude; ++reg) {
        const Register& info = frame.code->registers[reg];
        Value& value = stack_.registers[frame.base + reg];
        if (info.name != name) continue;
        if (info.role == Register::Role::variable && is_own) value = unknown_;
        if (info.role == Register::Role::cell && value.is(Type::cell) &&
            (is_own || points_to_.captured().contains(variable)))
          store_.edit(value).items[0] = unknown_;
      }
    }
  }

  void visit(Value value, const PlaceSet& kinds) {
    if (!value.is_on_heap() || !visited_[index_of(value)].add(kinds)) return;

    if (is_changed(value, kinds)) {
      // A shared object must first become part of the state.
      store_.edit(value);
      spoilt_[index_of(value)] = unknown_;
    }
    if (value.is(Type::instance) || value.is(Type::user_class)) return visit_attributes(value, kinds);
    if (value.is(Type::function)) spoil_cells(value);

    PlaceSet inside;
    const bool is_plain = value.is(Type::list) || value.is(Type::tuple) || value.is(Type::dict);
    for (const PlaceId id : is_plain ? kinds : PlaceSet()) inside.add(places_[id].holds);
    if (!is_plain) inside = value.is(Type::cell) ? kinds : places_.reach(kinds);
    for (const Value item : store_.items(value)) {
      if (item.is_on_heap()) pending_.emplace_back(item, inside);
    }
  }

  bool is_changed(Value value, const PlaceSet& kinds) const {
    if (value.is(Type::sample) || value.is(Type::histogram)) return places_.reach(kinds).meets(writes_);
    const bool can_change = !value.is(Type::tuple) && !value.is(Type::function) && !value.is(Type::method) &&
                            !value.is(Type::cell);
    return can_change && std::ranges::any_of(kinds, [&](PlaceId id) {
             const Place& place = places_[id];
             const auto hidden = place.fields.find(place.kind == Place::Kind::container ? "keys" : "*");
             return (hidden != place.fields.end() && writes_.contains(hidden->second)) ||
                    (writes_.contains(id) && place.kind != Place::Kind::variable &&
                     place.kind != Place::Kind::field);
           });
  }

  void visit_attributes(Value owner, const PlaceSet& kinds) {
    PlaceSet anywhere;
    PlaceSet classes = kinds;
    Values attributes;  // that may have been set
    std::map<std::string_view, PlaceSet> by_name;
    for (const PlaceId id : kinds) {
      const Place& place = places_[id];
      classes.add(places_.of_kind(place.uses, Place::Kind::user_class));
      if (place.kind != Place::Kind::instance && place.kind != Place::Kind::user_class) {
        anywhere.add(places_.reach({id}));
        continue;
      }
      for (const auto& [name, field] : place.fields) {
        (name == "*" ? anywhere : by_name[name]).add(places_[field].holds);
        if (writes_.contains(field) && name != "*") attributes.push_back(store_.string(name));
      }
    }

    const Object& object = store_.object(owner);
    pending_.emplace_back(object.extra, classes);
    for (size_t place = 0; place + 1 < object.items.size(); place += 2) {
      const Value name = object.items[place];
      pending_.emplace_back(object.items[place + 1],
                            name.is(Type::string) ? anywhere | by_name[store_.text(name)] : classes);
    }
    for (const Value name : attributes) {
      if (method_tag(store_, find_attribute(store_, owner, name).value_or(Value())) != kProperty)
        write_attribute(store_, owner, name, unknown_);
    }
  }

  void spoil_cells(Value function) {
    const Code& code = machine_.program().code(store_.object(function).tag);
    for (uint32_t cell = 0; cell < code.cell_count && !code.is_prelude; ++cell) {
      const std::string& name = code.registers[code.argument_count() + cell].name;
      const auto is_it = [&](PlaceId id) {
        return places_[id].kind == Place::Kind::variable && places_[id].name == name;
      };
      if (std::ranges::any_of(writes_, is_it))
        store_.edit(store_.items(function)[code.default_count + cell]).items[0] = unknown_;
    }
  }

  Machine& machine_;
  Store& store_;
  Stack& stack_;
  const analysis::PointsTo& points_to_;
  const analysis::Places& places_;
  const PlaceSet& writes_;
  Value unknown_;

  std::deque<std::pair<Value, PlaceSet>> pending_;
  std::unordered_map<uint32_t, PlaceSet> visited_;
  Replacements spoilt_;
};

}  // namespace

void spoil(Machine& machine, const analysis::Effects& effects, const PlaceSet& writes, Value unknown) {
  Spoiler(machine, effects, writes, unknown).run();
}

Values spoil_attributes(Machine& machine, const analysis::Effects& effects, const PlaceSet& writes,
                        Value unknown) {
  Spoiler spoiler(machine, effects, writes, unknown);
  Values objects;
  for (const auto& [index, unknown] : spoiler.visit_objects())
    objects.push_back(Value::on_heap(machine.store().heap_object(index).type, index));
  return objects;
}

}  // namespace statesum::script
