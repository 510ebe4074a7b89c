// Calls: finding what is called, entering it, and returning.
#include <algorithm>

#include "base/text.h"
#include "program/cards/classes.h"
#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/containers/call_tables.h"
#include "program/library/binding.h"
#include "program/library/library.h"
#include "program/machine/machine.h"
#include "program/operations/special_methods.h"
#include "program/optimizer/optimizer.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/tokens.h"

namespace statesum {

void Machine::start(Value function, ValueSpan arguments, ValueSpan keywords) {
  memos_.forget();
  stack_.frames.clear();
  stack_.registers.clear();
  stack_.globals.resize(program_.global_names().size());
  runtime_.weight = Value::small(1);
  arguments_.assign(arguments.begin(), arguments.end());
  keywords_.assign(keywords.begin(), keywords.end());
  result_ = enter(function, Frame::Purpose::result);
}

std::optional<Stop> Machine::call(const Instruction& instruction) {
  const OperandList& list = stack_.frames.back().code->lists[instruction.c];
  Value callee = read(instruction.a);
  const Undecided* kind = instruction.op == Op::call_method ? runtime_.kind_of(callee) : nullptr;
  if ((kind == nullptr || !kind->has_methods()) && !runtime_.settle(callee, Need::identity))
    return complete(instruction, runtime_.wait());
  if (const Value signal = gather_arguments(list); signal.is_bound()) return complete(instruction, signal);
  if (instruction.op == Op::call) {
    const std::optional<Stop> stop = invoke(instruction, callee);
    if (stop == Stop::draw && instruction.a < 0 && !list.is_spread) remember_draw(list);
    return stop;
  }

  const Value receiver = callee;
  if (has_attributes(receiver) || receiver.is(Type::method) || as_namespace(store_, program_, receiver))
    return call_member(instruction, receiver);
  if (const std::string_view type = type_name(store_, receiver); type.data() != list.cached_type.data()) {
    list.cached_method = find_method(receiver, read(instruction.b));
    list.cached_type = type;
  }
  arguments_.insert(arguments_.begin(), receiver);
  return invoke(instruction, list.cached_method);
}

// A built-in does the same with the same constants, so next time the draw need not be set up just to stop at
// it.
void Machine::remember_draw(const OperandList& list) {
  const auto never_changes = [&](Value value) {
    return value.is_constant() || (value.is_on_heap() && store_.is_frozen(value));
  };
  if (std::ranges::all_of(arguments_, never_changes)) list.draws_with = arguments_;
}

// Gives a signal if the arguments are not ready, and nothing otherwise.
Value Machine::gather_arguments(const OperandList& list) {
  arguments_.clear();
  keywords_.clear();
  for (const Value keyword : list.keywords) keywords_.push_back(keyword);
  if (!list.is_spread) {
    for (const Operand operand : list.operands) arguments_.push_back(read(operand));
    return {};
  }

  Value positional = read(list.operands[0]);
  if (!runtime_.settle(positional, Need::positions)) return runtime_.wait();
  arguments_ = store_.items(positional);

  const Values& named = store_.items(read(list.operands[1]));
  for (size_t i = 0; i < named.size(); i += 2) {
    if (!named[i].is(Type::string))
      throw type_error("keywords must be strings, not {}", described(store_, named[i]));
    keywords_.push_back(named[i]);
    arguments_.push_back(named[i + 1]);
  }
  return {};
}

std::optional<Stop> Machine::invoke(const Instruction& instruction, Value callee) {
  if (has_attributes(callee) || callee.is(Type::method)) callee = function_behind(callee);
  if (callee.is(Type::builtin)) return complete(instruction, call_builtin(callee));
  if (!callee.is(Type::function)) {
    throw type_error("{} cannot be called", described(store_, callee))
        .with_help(callee.is(Type::module) ? "call a function of the module, as in random.random()"
                                           : "does a variable hide a function of the same name?");
  }

  Value result = keywords_.empty() && watcher_ == nullptr ? call_quickly(callee) : Value();
  if (!result.is_bound()) result = enter(callee, Frame::Purpose::result);
  if (result.is_bound() && result != kMoved) return complete(instruction, result);
  return stack_.frames.back().code->may_draw || runtime_.mode.stops_at_calls ? std::optional(Stop::call)
                                                                             : std::nullopt;
}

// Gives the result, kMoved if it has pushed frames of its own, or else nothing.
Value Machine::call_quickly(Value function) {
  const Object& closure = store_.object(function);
  if (closure.extra.is(Type::call_table)) return call_by_table(closure.extra);

  // The prelude's `min` and `max` would intern a tuple for each call.
  const Code& code = program_.code(closure.tag);
  if (!code.is_prelude || !code.takes_rest || arguments_.size() < 2 ||
      !std::ranges::all_of(arguments_, &Value::is_small))
    return {};
  if (code.name == "min") return std::ranges::min(arguments_, {}, &Value::as_small);
  if (code.name == "max") return std::ranges::max(arguments_, {}, &Value::as_small);
  return {};
}

// The closure's own dict takes over from its first entry on, and results that all states share go elsewhere.
Value Machine::call_by_table(Value table) {
  const Values& entries = store_.items(table);
  if (!store_.items(entries[kKeptPlace]).empty() || !make_cache_key(store_, arguments_, key_) ||
      !suits_call_table(entries, key_))
    return {};
  if (const Value result = find_call(entries, key_); result.is_bound()) return result;

  const Value function = entries[kFunctionPlace];
  if (!function.is(Type::function) || store_.is_frozen(table) || runtime_.caches.may_share(function) ||
      program_.code(store_.object(function).tag).is_generator)
    return {};

  store_.edit(table).items[kArityPlace] = Value::small(std::ssize(key_));
  if (key_holder_ == nullptr)
    key_holder_ = &code_to_run(program_, store_.object(program_.library("functools._hold_key")).tag, {});
  Value* const holder = &stack_.at(stack_.push(*key_holder_, Frame::Purpose::result), 0);
  holder[0] = table;
  holder[1] = Value::small(std::ssize(key_));
  key_.resize(kMostCachedArguments, kZero);
  std::ranges::copy(key_, holder + 2);
  const Value known = enter(function, Frame::Purpose::result);
  if (known.is_bound()) complete(stack_.frames.back().instruction(), known);
  return kMoved;
}

Value Machine::call_builtin(Value builtin) {
  if (runtime_.guesses.is_bold() && std::ranges::any_of(arguments_, is_alike)) {
    if (const Value result = call_on_classes(builtin); result.is_bound()) return result;
  }

  const BuiltinEntry& entry = builtin_table()[builtin.payload()];
  bind_for_builtin(store_, entry, arguments_, keywords_, bound_);
  if (std::ranges::any_of(bound_, has_attributes)) {
    if (const Value signal = adapt_instances(builtin); signal.is_bound()) return signal;
  }
  if (!entry.builtin.with_iterator.empty() &&
      std::ranges::any_of(bound_, [](Value argument) { return argument.is(Type::iterator); }))
    return runtime_.defer(entry.builtin.with_iterator, bound_);

  for (size_t i = 0; i < bound_.size(); ++i) {
    const Need need = entry.parameters[std::min(i, entry.parameters.size() - 1)].need;
    if (bound_[i].is(Type::array) && entry.builtin.takes_numpy && need < Need::everything) continue;
    if (bound_[i].is(Type::array) && need >= Need::identity && need < Need::everything)
      bound_[i] = list_of_array(store_, bound_[i]);
    if (const Undecided* kind = runtime_.kind_within(bound_[i])) {
      if (const Value result = kind->call(runtime_, entry.builtin, bound_, i, need); result.is_bound())
        return result;
    }
    if (!runtime_.settle(bound_[i], need)) return runtime_.wait();
  }
  if (entry.builtin.run == nullptr)
    return overseer_->serve(*this, entry.builtin.name, {runtime_, store_, bound_});
  try {
    return entry.builtin.run({runtime_, store_, bound_});
  } catch (const NeedsMethod&) {
    if (const Value signal = run_with_methods(builtin); signal.is_bound()) return signal;
    throw;
  }
}

// Pushes the call's frame. It gives the result instead where that is a generator, or is remembered.
Value Machine::enter(Value function, Frame::Purpose purpose) {
  store_.budget().poll();
  const Code& code = code_to_run(program_, store_.object(function).tag, stack_.globals);
  bind_for_function(store_, code, store_.items(function), arguments_, keywords_, bound_);

  if (code.is_generator) {
    bound_.resize(code.registers.size());
    const Value generator = store_.allocate(Type::iterator, bound_, Flavor::generator);
    store_.edit(generator).tag = code.first_site;
    return generator;
  }
  if (code.recurs_purely && remembers() && purpose == Frame::Purpose::result) {
    const ValueSpan arguments = ValueSpan(bound_).first(code.argument_count());
    if (const Value known = memos_.recall(code, function, arguments, stack_.frames.size()); known.is_bound())
      return known;
  }
  const uint32_t base = stack_.push(code, purpose).base;
  std::ranges::copy(bound_, stack_.registers.begin() + base);
  return {};
}

Value Machine::find_method(Value receiver, Value name) {
  const std::string_view text = store_.text(name);
  const bool is_private = text.starts_with('_') && !stack_.frames.back().code->is_prelude;
  std::vector<std::string> known;
  for (const std::string_view owner : method_owners(store_, receiver)) {
    // A class method takes no receiver, so the prelude has a twin of it that does.
    if (const std::optional<Value> twin = program_.library(owner, fmt::format("_{}_of_instance", text)))
      return *twin;
    if (const std::optional<Value> method = program_.library(owner, text); method && !is_private)
      return *method;
    std::ranges::move(program_.library_names(owner), std::back_inserter(known));
  }

  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  const std::string guess = did_you_mean(text, known);
  throw raised("AttributeError", "{} has no `{}` that statesum knows", described(store_, receiver), text)
      .unsure()
      .with_help(guess.empty() && !known.empty() ? "it has " + joined(known, ", ") : guess);
}

Value Machine::get_attribute(Value receiver, Value name) {
  const Undecided* kind = runtime_.kind_of(receiver);
  const bool has_only_methods = kind != nullptr && kind->has_methods() && !receiver.is(Type::numeral);
  if (!has_only_methods && !runtime_.settle(receiver, Need::identity)) return runtime_.wait();
  if (has_attributes(receiver) || method_tag(store_, receiver) == kSuper)
    return read_attribute(runtime_, receiver, name);
  const std::string_view text = store_.text(name);

  if (text == "__class__") return runtime_.defer("builtins.type", {&receiver, 1});
  if (const std::optional<std::string_view> owner = as_namespace(store_, program_, receiver)) {
    if (text == "__name__" && receiver.is_constant() && !receiver.is(Type::module) &&
        owner->find(' ') == std::string_view::npos)
      return store_.string(*owner);
    const std::optional<Value> member = text.starts_with('_') ? std::nullopt : program_.library(*owner, text);
    if (!member) throw program_.missing_from_library(*owner, text);
    return *member;
  }
  if (method_tag(store_, receiver) == kProperty)
    return runtime_.defer("objects._attribute_of_property", std::array{receiver, name});
  if (receiver.is(Type::array) && program_.library("ndarray", fmt::format("_attribute_{}", text)))
    return runtime_.defer(store_.text(store_.string(fmt::format("ndarray._attribute_{}", text))),
                          {&receiver, 1});
  if (receiver.is_rational() && (text == "numerator" || text == "denominator")) {
    const Rational number = store_.to_rational(receiver);
    return store_.integer(text == "numerator" ? number.get_num() : number.get_den());
  }
  if (receiver.is(Type::deque) && text == "maxlen") return store_.object(receiver).extra;
  return store_.immutable(Type::method, std::array{find_method(receiver, name), receiver});
}

Value Machine::set_attribute(Value receiver, Value name, Value value) {
  if (!runtime_.settle(receiver, Need::identity)) return runtime_.wait();
  if (!has_attributes(receiver)) {
    throw unsupported(fmt::format("setting an attribute of {}", described(store_, receiver)));
  }
  return assign_attribute(runtime_, receiver, name, value);
}

void Machine::count_items(Value container, CounterId counter) {
  if (container.is(Type::array)) container = store_.items(container)[0];
  if (!container.is(Type::list) && !container.is(Type::dict)) return;
  const Object& object = store_.object(container);
  if (object.counter == 0 && !is_indexed_by_tokens(object)) store_.edit(container).counter = counter + 1;
}

void Machine::finish_call(Value value) {
  leave(value);
}

std::optional<Stop> Machine::leave(Value value) {
  const Frame done = stack_.frames.back();
  memos_.note_return(stack_.frames.size() - 1, value);

  if (stack_.frames.size() == 1) {
    result_ = value;
    result_span_ = done.code->spans[done.pc];
    stack_.frames.clear();
    return Stop::ended;
  }

  stack_.pop();
  Frame& caller = stack_.frames.back();
  if (done.purpose == Frame::Purpose::result) return complete(caller.instruction(), value);
  if (done.purpose == Frame::Purpose::item) {
    store_.edit(done.generator) = {.type = Type::iterator};
    caller.pc = caller.instruction().c;
  }
  return std::nullopt;
}

}  // namespace statesum
