#include "program/library/binding.h"

#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "program/containers/sequences.h"
#include "program/values/errors.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// The prelude's functions may lack parameters that Python's have.
Raised in_call_of(const Code& code, Raised error) {
  error.catchable_as(code.is_prelude ? "" : "TypeError");
  return error;
}

Raised unknown_keyword(std::string_view function, std::string_view keyword,
                       const std::vector<std::string>& known) {
  const std::string guess = did_you_mean(keyword, known);
  return type_error("{}() has no parameter `{}`", function, keyword)
      .unsure()
      .with_help(guess.empty() && !known.empty() ? "its parameters are " + joined(known, ", ") : guess);
}

Raised too_many(std::string_view function, size_t most, size_t given) {
  return type_error("{}() takes at most {} positional argument{}, and got {}", function, most,
                    most == 1 ? "" : "s", given)
      .unsure();
}

Raised given_twice(std::string_view function, std::string_view parameter) {
  return type_error("{}() got two values for `{}`", function, parameter);
}

Raised left_out(std::string_view function, std::string_view parameter) {
  return type_error("{}() needs a value for `{}`", function, parameter);
}

void bind_keyword(Store& store, const Code& code, Value keyword, Value value, Values& bound) {
  const auto parameter = std::ranges::find_if(
      code.parameters, [&](const Parameter& known) { return known.name == keyword && known.by_keyword; });
  if (parameter != code.parameters.end()) {
    Value& slot = bound[parameter - code.parameters.begin()];
    if (slot.is_bound()) throw in_call_of(code, given_twice(code.name, store.text(keyword)));
    slot = value;
  } else if (code.takes_named) {
    append_items(store, bound[code.argument_count() - 1], std::array{keyword, value});
  } else {
    std::vector<std::string> known;
    for (const Parameter& other : code.parameters) {
      if (other.by_keyword) known.emplace_back(store.text(other.name));
    }
    throw in_call_of(code, unknown_keyword(code.name, store.text(keyword), known));
  }
}

}  // namespace

void bind_for_builtin(const Store& store, const BuiltinEntry& entry, const Values& arguments,
                      const Values& keywords, Values& bound) {
  const std::vector<BuiltinParameter>& parameters = entry.parameters;
  const bool takes_rest = !parameters.empty() && parameters.back().is_rest;
  const size_t fixed = parameters.size() - (takes_rest ? 1 : 0);
  const size_t positional = arguments.size() - keywords.size();
  if (positional > fixed && !takes_rest) {
    const size_t receivers = fixed > 0 && parameters[0].name == "self" ? 1 : 0;
    throw too_many(entry.short_name(), fixed - receivers, positional - receivers);
  }

  bound.resize(std::max(fixed, positional));
  for (size_t i = 0; i < bound.size(); ++i) bound[i] = i < positional ? arguments[i] : Value();
  for (size_t i = 0; i < keywords.size(); ++i) {
    const std::string_view keyword = store.text(keywords[i]);
    const size_t index = std::ranges::find(parameters, keyword, &BuiltinParameter::name) - parameters.begin();
    if (index >= fixed) {
      auto known = mapped(std::span(parameters).first(fixed),
                          [](const BuiltinParameter& each) { return std::string(each.name); });
      std::erase(known, "self");
      throw unknown_keyword(entry.short_name(), keyword, known);
    }
    if (bound[index].is_bound()) throw given_twice(entry.short_name(), keyword).unsure();
    bound[index] = arguments[positional + i];
  }

  for (size_t i = 0; i < fixed; ++i) {
    if (!bound[i].is_bound() && !parameters[i].is_optional)
      throw left_out(entry.short_name(), parameters[i].name).unsure();
  }
  for (size_t i = 0; i < bound.size() && !entry.builtin.takes_numpy; ++i) {
    if (parameters[std::min(i, parameters.size() - 1)].need != Need::nothing)
      bound[i] = bare(store, bound[i]);
  }
}

void bind_for_function(Store& store, const Code& code, const Values& closure, const Values& arguments,
                       const Values& keywords, Values& bound) {
  const size_t positional = arguments.size() - keywords.size();
  const size_t fixed = std::ranges::count_if(code.parameters, &Parameter::by_position);
  if (positional > fixed && !code.takes_rest) throw in_call_of(code, too_many(code.name, fixed, positional));

  bound.assign(code.argument_count(), Value());
  const size_t matched = std::min(positional, fixed);
  std::copy_n(arguments.begin(), matched, bound.begin());
  if (code.takes_rest)
    bound[code.parameters.size()] = store.tuple({arguments.data() + matched, positional - matched});
  if (code.takes_named) bound.back() = store.allocate(Type::dict);
  for (size_t i = 0; i < keywords.size(); ++i)
    bind_keyword(store, code, keywords[i], arguments[positional + i], bound);

  for (size_t i = 0; i < code.parameters.size(); ++i) {
    if (bound[i].is_bound()) continue;
    if (!code.parameters[i].default_index)
      throw in_call_of(code, left_out(code.name, store.text(code.parameters[i].name)));
    bound[i] = closure[*code.parameters[i].default_index];
  }
  bound.insert(bound.end(), closure.begin() + code.default_count, closure.end());
}

std::array<std::string_view, 2> method_owners(const Store& store, Value value) {
  const std::string_view own = type_name(store, value);
  if (is_one_of(own, {"dict", "Counter", "defaultdict", "OrderedDict"})) return {own, "dict"};
  if (own == "set") return {own, "frozenset"};
  if (own == "list" || value.is(Type::deque)) return {own, "sequence"};
  if (value.is(Type::tuple) || value.is(Type::range)) return {own, "tuple"};
  return {own, bare(store, value).is_number() ? "int" : own};
}

std::optional<std::string_view> as_namespace(const Store& store, const Program& program, Value value) {
  if (value.is(Type::module)) return store.text(store.items(value)[0]);
  if (value.is(Type::builtin)) return builtin_table()[value.payload()].short_name();
  if (value.is(Type::function) && program.code(store.object(value).tag).is_prelude) {
    return program.code(store.object(value).tag).name;
  }
  return std::nullopt;
}

}  // namespace statesum
