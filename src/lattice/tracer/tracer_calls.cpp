// Calls and returns.
#include <algorithm>

#include "base/text.h"
#include "lattice/tracer/tracer.h"
#include "program/containers/attributes.h"
#include "program/library/binding.h"
#include "program/operations/special_methods.h"
#include "program/optimizer/optimizer.h"
#include "program/values/errors.h"

namespace statesum::lattice {
namespace {

bool has_own_attributes(const Session& session, const Path& path, Value value) {
  return (session.is_special(path, value) && !session.holds(path, value, Type::array)) ||
         method_tag(session.store, value) == kSuper;
}

}  // namespace

Value Tracer::call(const Cursor& at) {
  const OperandList& list = at.code().lists[at.now().c];
  Values arguments = read_list(at);
  Values keywords = list.keywords;
  if (list.is_spread) {
    const Values named = session_.record(at.path, arguments[1]).items;
    arguments = containers_.elements(at.path, arguments[0]);
    for (size_t index = 0; index < named.size(); index += 2) {
      if (!named[index].is(Type::string)) throw type_error("keywords must be strings");
      keywords.push_back(named[index]);
      arguments.push_back(named[index + 1]);
    }
  }

  const Value first = read(at, at.now().a);
  if (at.now().op == Op::call) return invoke(at.path, first, std::move(arguments), keywords);

  const Value receiver = owner_of(at.path, first);
  if (!has_own_attributes(session_, at.path, receiver)) {
    const Value method = member(at, receiver, arguments);
    return invoke(at.path, method, std::move(arguments), keywords);
  }
  Value method;
  try {
    method = get_attribute(at, receiver);
  } catch (const Deferred&) {
    method = kConflict;  // a property is left to the prelude
  }
  if (!is_symbol(method)) return invoke(at.path, method, std::move(arguments), keywords);
  arguments.insert(arguments.begin(), {receiver, read(at, at.now().b)});
  return invoke(at.path, session_.program.library("objects._call_attribute"), std::move(arguments), keywords);
}

// getattr() may be given any value.
Value Tracer::name_at(const Cursor& at) {
  const Value name = session_.concrete(at.path, read(at, at.now().b));
  if (!name.is(Type::string)) session_.decline("this attribute cannot be followed");
  return name;
}

// Which instance it is must be known.
Value Tracer::owner_of(const Path& path, Value receiver) {
  if (!is_term(receiver) || session_.terms.is_number(receiver)) return receiver;
  const bool may_have_attributes =
      std::ranges::any_of(possible_values(session_.terms, receiver), has_attributes);
  return may_have_attributes ? session_.concrete(path, receiver) : receiver;
}

Value Tracer::get_attribute(const Cursor& at, Value receiver) {
  const Value name = name_at(at);
  receiver = owner_of(at.path, receiver);
  if (has_own_attributes(session_, at.path, receiver)) {
    return call_on_surface(session_, at.path, {receiver},
                           [&](ValueSpan owner) { return read_attribute(session_.runtime, owner[0], name); });
  }
  if (session_.holds(at.path, receiver, Type::array)) {
    const auto getter = session_.program.library("ndarray", fmt::format("_attribute_{}", store_.text(name)));
    if (getter) return invoke(at.path, *getter, {receiver}, {});
  }

  Values bound_to;
  const Value found = member(at, receiver, bound_to);
  return bound_to.empty() ? found : store_.immutable(Type::method, std::array{found, receiver});
}

Value Tracer::set_attribute(const Cursor& at, Value receiver) {
  const Value name = name_at(at);
  const Value value = at.now().c == kNoOperand ? Value() : session_.settled(at.path, read(at, at.now().c));
  if (!session_.holds(at.path, receiver, Type::instance) &&
      !session_.holds(at.path, receiver, Type::user_class))
    session_.decline("this attribute cannot be followed");
  return call_on_surface(session_, at.path, {receiver}, [&](ValueSpan owner) {
    return assign_attribute(session_.runtime, owner[0], name, value);
  });
}

// A value of the machine's that has the same methods.
Value Tracer::example_of(const Path& path, Value receiver) {
  if (is_object(receiver)) {
    const Record& record = session_.record(path, receiver);
    return store_.allocate(record.type, {}, record.flavor);
  }
  if (!is_term(receiver)) {
    if (is_symbol(receiver)) session_.decline("a view of a long lattice is used other than in a loop");
    return thawed(store_, receiver);
  }

  const Values options = possible_values(session_.terms, receiver);
  const auto is_like_first = [&](Value option) {
    return type_name(store_, option) == type_name(store_, options[0]) &&
           !as_namespace(store_, session_.program, option);
  };
  return thawed(store_,
                std::ranges::all_of(options, is_like_first) ? options[0] : session_.concrete(path, receiver));
}

// The attribute that the instruction names. If it is a method, the receiver is put before the arguments.
Value Tracer::member(const Cursor& at, Value receiver, Values& arguments) {
  Program& program = session_.program;
  const std::string_view name = store_.text(name_at(at));
  const Value example = example_of(at.path, receiver);

  if (const std::optional<std::string_view> owner = as_namespace(store_, program, example)) {
    const std::optional<Value> found = name.starts_with('_') ? std::nullopt : program.library(*owner, name);
    if (!found) throw program.missing_from_library(*owner, name);
    return *found;
  }

  for (const std::string_view owner : method_owners(store_, example)) {
    const std::optional<Value> method = program.library(owner, name);
    if (!method || (name.starts_with('_') && !at.code().is_prelude)) continue;
    arguments.insert(arguments.begin(), receiver);
    return *method;
  }

  if (!example.is(Type::lattice))
    session_.decline(fmt::format("the attribute `{}` cannot be followed", name));
  const std::string_view type = type_name(store_, example);
  const std::vector<std::string> known = program.library_names(type);
  const std::string guess = did_you_mean(name, known);
  throw raised("AttributeError", "a {} has no `{}` that statesum knows", type, name)
      .with_help(guess.empty() ? "it has " + joined(known, ", ") : guess);
}

// Puts in front of the arguments whatever the callee passes on.
Value Tracer::function_behind(const Path& path, Value callee, Values& arguments) {
  for (callee = session_.concrete(path, callee); callee.is(Type::method); callee = store_.items(callee)[0]) {
    const uint32_t tag = method_tag(store_, callee);
    if (tag != 0 && tag != kStaticMethod && tag != kAbstractMethod) return callee;
    if (tag == 0) arguments.insert(arguments.begin(), store_.items(callee)[1]);
  }
  if (!has_own_attributes(session_, path, callee)) return callee;

  arguments.insert(arguments.begin(), callee);
  const bool is_class = callee.is(Type::user_class) || session_.holds(path, callee, Type::user_class);
  return session_.program.library(is_class ? "objects._construct" : "objects._call_instance");
}

// `cells` is what `_cells_of` gives, or None. Each place where the model succeeds adds its own.
Value Tracer::note_cells(const Path& path, Value outcome, Value cells) {
  if (cells.is(Type::none)) return outcome;
  const auto is_placed = [&](Value item) {
    return item.is(Type::tuple) && !session_.has_symbols(store_.items(item)[0]);
  };
  const Values parts = cells.is(Type::tuple) ? store_.items(cells) : Values();
  if (parts.empty() || !parts[0].is_small() || !parts[1].is_small() || !parts[2].is(Type::tuple) ||
      !std::ranges::all_of(store_.items(parts[2]), is_placed))
    session_.decline("the cells differ in shape");
  Trace::Cells own = {parts[0].as_small(), parts[1].as_small(), {}, parts[3] == kTrue};
  if (parts.size() > 4) {
    if (session_.has_symbols(parts[4])) session_.decline("the links depend on the draws");
    own.links = store_.items(parts[4]);
  }
  own.values.resize(own.rows * own.cols);
  for (const Value item : store_.items(parts[2])) {
    const Values& place = store_.items(store_.items(item)[0]);
    own.values[place[0].as_small() * own.cols + place[1].as_small()] =
        Outcomes::as_one_term(session_, path, store_.items(item)[1]);
  }

  std::optional<Trace::Cells>& known = session_.trace.cells;
  if (known && (known->rows != own.rows || known->cols != own.cols || known->links != own.links))
    session_.decline("the cells differ in shape");
  for (size_t cell = 0; known && cell < own.values.size(); ++cell) {
    if (own.values[cell].is_bound() != known->values[cell].is_bound())
      session_.decline("the cells differ in shape");
    own.values[cell] =
        session_.terms.choice(session_.guards.condition(path.guard), own.values[cell], known->values[cell]);
  }
  known = std::move(own);
  return outcome;
}

Value Tracer::invoke(Path& path, Value callee, Values arguments, const Values& keywords) {
  callee = function_behind(path, callee, arguments);
  if (callee == with_cells_) return note_cells(path, arguments[0], arguments[1]);
  if (callee == most_common_ && keywords.empty() && !arguments.empty() && arguments.size() <= 2) {
    const Value entries =
        containers_.most_common(path, arguments[0], arguments.size() > 1 ? arguments[1] : Value::none());
    if (entries.is_bound()) return entries;
  }
  if (callee == draw_grid_ && session_.trace.gates)
    return call_prelude(path, "statesum._draw_cells", arguments);

  if (audit_ && (callee == draw_grid_ || callee == draw_tiling_ || callee == draw_edges_)) {
    audit_->call(path, "statesum._draw", {arguments.begin() + 1, arguments.end()}, Value::none());
  }
  if (callee == draw_grid_) return drawing_.draw_grid(path, arguments[0], arguments[1], arguments[2]);
  if (callee == draw_tiling_) return drawing_.draw_tiling(path, arguments[0], arguments[1]);
  if (callee == draw_edges_ && !session_.trace.gates)
    return drawing_.draw_edges(path, arguments[0], arguments[1], arguments[2]);
  if (callee.is(Type::function)) return call_function(path, callee, arguments, keywords);
  if (!callee.is(Type::builtin)) session_.decline("this call cannot be followed");

  const BuiltinEntry& entry = builtin_table()[callee.payload()];
  Values bound;
  bind_for_builtin(store_, entry, arguments, keywords, bound);
  const Value result = builtins_.call(path, entry, bound);
  if (audit_) audit_->call(path, entry.builtin.name, bound, result);
  return result;
}

Value Tracer::call_function(Path& path, Value function, const Values& arguments, const Values& keywords) {
  const Code& code = code_to_run(session_.program, store_.object(function).tag, {});
  Values registers;
  bind_for_function(store_, code, store_.items(function), arguments, keywords, registers);
  if (code.takes_named) registers = Importer(session_, path, false).import_all(std::move(registers));
  registers.resize(code.registers.size());

  if (!code.is_generator) return run_call(path, code, std::move(registers), false);
  return session_.allocate(
      path,
      {.type = Type::iterator, .flavor = Flavor::generator, .items = std::move(registers), .code = &code});
}

Value Tracer::run_call(Path& path, const Code& code, Values registers, bool is_model) {
  const Value frame =
      session_.allocate(path, {.type = Type::function, .items = std::move(registers), .code = &code});
  Activation activation{.frame = frame, .code = code, .is_model = is_model};

  // What the caller's instruction has settled still holds afterwards, though merging forgets it.
  const Guard guard = path.guard;
  auto known = path.known;
  run(activation, std::exchange(path, {.guard = guard}), 0,
      {0, static_cast<uint32_t>(code.instructions.size())});

  std::optional<Path> returned = merger_.merge(std::move(activation.returned));
  if (!returned) throw PathEnded{};
  path = std::move(*returned);
  path.known = std::move(known);
  return std::exchange(path.result, Value());
}

Value Tracer::call_prelude(Path& path, std::string_view name, Values arguments) {
  return invoke(path, session_.program.library(name), std::move(arguments), {});
}

void Tracer::leave(const Cursor& at) {
  Activation& activation = at.work.activation;
  Path& path = at.path;
  if (activation.reader != nullptr) {
    builtins_.exhaust(path, at.frame());
  } else if (activation.is_model) {
    path.result = outcomes_.at_return(session_, operators_, path, read(at, at.now().a));
    path.heap = {};
  } else {
    path.result = read(at, at.now().a);
    path.heap.erase(index_of(at.frame()));
  }
  activation.returned.push_back(std::move(path));
}

}  // namespace statesum::lattice
