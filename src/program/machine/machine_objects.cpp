// Calls in which instances and classes take part.
#include <algorithm>

#include "base/text.h"
#include "program/containers/attributes.h"
#include "program/library/binding.h"
#include "program/library/library.h"
#include "program/machine/machine.h"

namespace statesum {
namespace {

// Whether it reads its arguments as numbers or strings, and keeps none of them.
bool takes_plain_values(std::string_view builtin) {
  return builtin.starts_with("math.") || builtin.starts_with("fractions.") ||
         (builtin.starts_with("str.") && builtin != "str._format") ||
         has_word(
             "builtins.abs builtins.bin builtins.chr builtins.divmod builtins.float builtins.hex "
             "builtins.int "
             "builtins.len builtins.ord builtins.pow builtins.range builtins.round random.binomialvariate "
             "random.getrandbits random.randint random.randrange random.uniform",
             builtin);
}

// Leaves out the last arguments that were not given. False if there is a gap before them.
bool trim_arguments(Values& arguments) {
  while (!arguments.empty() && !arguments.back().is_bound()) arguments.pop_back();
  return std::ranges::all_of(arguments, &Value::is_bound);
}

}  // namespace

Value Machine::record_classes() {
  return stack_.globals[record_classes_].is_bound() ? load_global(record_classes_) : store_.tuple({});
}

void Machine::set_record_classes(Value classes) {
  store_global(record_classes_, classes);
}

bool Machine::is_made_once(Value function) const {
  return program_.code(store_.object(function).tag).is_made_once;
}

bool Machine::is_of_library(Value function) const {
  return program_.code(store_.object(function).tag).is_prelude;
}

std::optional<Stop> Machine::call_member(const Instruction& instruction, Value receiver) {
  Value member = get_attribute(receiver, read(instruction.b));
  if (member == kDefers) {
    arguments_.insert(arguments_.begin(), {receiver, read(instruction.b)});
    return invoke(instruction, program_.library("objects._call_attribute"));
  }
  if (!runtime_.settle(member, Need::identity)) return complete(instruction, runtime_.wait());
  return invoke(instruction, member);
}

// Puts in front of the arguments whatever the callee passes on.
Value Machine::function_behind(Value callee) {
  while (callee.is(Type::method)) {
    const uint32_t tag = method_tag(store_, callee);
    if (tag != 0 && tag != kStaticMethod && tag != kAbstractMethod) return callee;
    if (tag == 0) arguments_.insert(arguments_.begin(), store_.items(callee)[1]);
    callee = store_.items(callee)[0];
  }
  if (!has_attributes(callee)) return callee;
  arguments_.insert(arguments_.begin(), callee);
  return program_.library(is_instance(callee) ? "objects._call_instance" : "objects._construct");
}

// A built-in knows nothing of special methods. Where it wants a number or the items of an argument, it gets a
// record's plain value, or the prelude calls the method first. Gives a signal, or nothing if it can go ahead.
Value Machine::adapt_instances(Value builtin) {
  const BuiltinEntry& entry = builtin_table()[builtin.payload()];
  const std::string_view name = entry.builtin.name;
  const auto is_needed = [&](const BuiltinParameter& parameter) {
    return parameter.need != Need::nothing && parameter.name != "name";
  };
  if (std::ranges::none_of(entry.parameters, is_needed)) return {};
  const auto defer = [&](std::string_view function, size_t index) {
    Values arguments = bound_;
    if (!trim_arguments(arguments)) return Value();
    arguments.insert(arguments.begin(), {builtin, Value::small(static_cast<int64_t>(index))});
    return runtime_.defer(function, arguments);
  };

  const bool converts = has_word(
      "builtins.abs builtins.float builtins.int builtins.round math.ceil math.floor math.trunc", name);
  if (converts && is_instance(bound_[0]) &&
      class_attribute(store_, bound_[0], store_.string(fmt::format("__{}__", entry.short_name()))))
    return defer("objects._convert", 0);
  for (size_t index = 0; index < bound_.size(); ++index) {
    if (!has_attributes(bound_[index])) continue;
    const std::string_view parameter = entry.parameters[std::min(index, entry.parameters.size() - 1)].name;
    const bool is_iterable = is_one_of(parameter, {"iterable", "other", "*others"});
    const bool is_sequence = is_one_of(parameter, {"seq", "population"});
    if (is_iterable || is_sequence || is_one_of(parameter, {"index", "k", "n"}) || takes_plain_values(name))
      bound_[index] = plain_of(store_, bound_[index]);
    if (!has_attributes(bound_[index])) continue;
    if (is_iterable) return defer("objects._with_items", index);
    if (name == "random.choice" || name == "random._any_of") return defer("random._choice_by_methods", index);
  }
  return {};
}

// The built-in has met a method that compares. Gives a signal, or nothing if the prelude has no twin of it.
Value Machine::run_with_methods(Value builtin) {
  const BuiltinEntry& entry = builtin_table()[builtin.payload()];
  const std::string twin = fmt::format("{}_by_methods", entry.short_name());
  // Settling may have replaced an argument.
  bind_for_builtin(store_, entry, arguments_, keywords_, bound_);
  if (!program_.library("comparing", twin) || !trim_arguments(bound_)) return {};
  return runtime_.defer(store_.text(store_.string("comparing." + twin)), bound_);
}

}  // namespace statesum
