// Expressions, apart from calls.
#include "program/analysis/points_to.h"
#include "program/containers/formatting.h"
#include "program/values/errors.h"

namespace statesum::analysis {
namespace {

// Whether it has a field such as `{0.name}`, `{0[key]}` or `%(key)s`.
bool names_parts(std::string_view pattern) {
  for (size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{', open + 1)) {
    const size_t end = pattern.find_first_of(".[:!}", open);
    if (end != std::string_view::npos && (pattern[end] == '.' || pattern[end] == '[')) return true;
  }
  return pattern.find("%(") != std::string_view::npos;
}

// A longer display of literals is taken as a whole, so that a table of data has few places.
constexpr size_t kLongestFollowed = 32;

bool is_table(const Node& display) {
  const auto is_computed = [](const Node& node) {
    return !(node.is(Kind::number) || node.is(Kind::string) || node.is(Kind::constant) ||
             node.is(Kind::tuple) || node.is(Kind::list) || node.is(Kind::set) || node.is(Kind::dict) ||
             node.is(Kind::entry) || node.is(Kind::unary, "-"));
  };
  return display.children.size() > kLongestFollowed && !has_node(display, is_computed);
}

PlaceId atom_of(const Node& literal) {
  if (literal.is(Kind::unary)) return kNumber;
  if (literal.is(Kind::number))
    return literal.text.find_first_not_of("0123456789") == std::string::npos ? kInteger : kNumber;
  if (literal.is(Kind::string)) return kText;
  return literal.text == "True" || literal.text == "False" ? kBoolean : kNone;
}

bool is_only(const PlaceSet& values, PlaceId atom) {
  return values.is_within({atom});
}

bool is_nonzero_literal(const Node& node) {
  return node.is(Kind::number) && node.text.find_first_of("123456789") < node.text.find_first_of("eE");
}

// The text of a format that is written out, as in `{x:.2f}`.
std::optional<std::string> literal_format(const Node& format) {
  if (format.children.empty()) return "";
  const bool is_literal = format.children.size() == 1 && format[0].is(Kind::string);
  return is_literal ? std::optional(format[0].text) : std::nullopt;
}

}  // namespace

// A walrus may be skipped, so it makes no variable certain.
PlaceSet PointsTo::evaluate(const Node& expression) {
  if (expression.is(Kind::absent)) return {};

  const Scoped visit = visiting(expression);
  const size_t outer = bound_.size();
  PlaceSet values = evaluate_kind(expression);
  bound_.resize(outer);
  steps_[&expression].values.add(values);
  return values;
}

PlaceSet PointsTo::evaluate_kind(const Node& expression) {
  const auto evaluate_parts = [&] {
    PlaceSet values;
    for (const Node& part : expression.children) values.add(evaluate(part));
    return values;
  };

  switch (expression.kind) {
    case Kind::name:
      return load(expression);
    case Kind::number:
    case Kind::string:
    case Kind::constant:
      return {atom_of(expression)};
    case Kind::f_string:
      evaluate_parts();
      return {kText};
    case Kind::formatted:
      return evaluate_formatted(expression);

    case Kind::tuple:
    case Kind::list:
    case Kind::set:
    case Kind::dict:
      return evaluate_display(expression);
    case Kind::entry:
    case Kind::keyword:
      return evaluate_parts();
    case Kind::slice:
      return {make(Kinds::tuple, evaluate_parts())};
    case Kind::double_starred:
      flag(Effect::raises);  // a place does not say whether a container is a dict
      [[fallthrough]];
    case Kind::starred:
      return items_of(evaluate_parts());
    case Kind::comprehension:
      return evaluate_comprehension(expression);

    case Kind::unary: {
      const PlaceSet operand = evaluate_parts();
      if (expression.text == "not") {
        test(operand);
        return {kBoolean};
      }
      raises_unless(expression.text == "~" ? are_integers(operand) : are_numbers(operand));
      return operate("-", operand, operand);
    }
    case Kind::binary:
      return evaluate_binary(expression);
    case Kind::comparison:
      return evaluate_comparison(expression);
    case Kind::logical:
      return test(evaluate_parts());
    case Kind::conditional:
      test(evaluate(expression[0]));
      return evaluate(expression[1]) | evaluate(expression[2]);
    case Kind::walrus: {
      const PlaceSet values = evaluate(expression[1]);
      assign(expression[0], values);
      return values;
    }

    case Kind::lambda:
      return {define_function(expression)};
    case Kind::call:
      return evaluate_call(expression);
    case Kind::attribute:
      return attribute(evaluate(expression[0]), expression.text);
    case Kind::subscript: {
      const PlaceSet containers = evaluate(expression[0]);
      return get_item(containers, evaluate(expression[1]), expression[1].is(Kind::slice));
    }
    case Kind::yield:
      return evaluate_yield(expression);
    default:
      return call_unknown(evaluate_parts());
  }
}

PlaceSet PointsTo::evaluate_iterable(const Node& iterable) {
  const Scoped looping(looped_over_, &iterable);
  return evaluate(iterable);
}

// Asks for their truth, and gives them back.
PlaceSet PointsTo::test(const PlaceSet& values) {
  touch(values, Methods::truth);
  raises_unless(places_.of_kind(values, Kinds::array).empty());
  return values;
}

// Whatever is sent to a generator, which only foreign code can do, is among what it holds.
PlaceSet PointsTo::evaluate_yield(const Node& yield) {
  const PlaceSet given = yield[0].is(Kind::absent) ? PlaceSet{kNone} : evaluate(yield[0]);
  steps_[node_].effect.flags |= Effect::yields;
  if (!scope_->function) return {kNone};

  PlaceSet& held = places_[*scope_->function].holds;
  places_.grow(held, yield.text == "from" ? items_of(given) : given);
  return held | PlaceSet{kNone};
}

PlaceSet PointsTo::evaluate_display(const Node& display) {
  if (is_table(display)) {
    flag(Effect::raises);
    return evaluate_table(display, 0);
  }

  PlaceSet items;
  for (const Node& item : display.children) items.add(evaluate(item));
  if (display.is(Kind::set) || display.is(Kind::dict)) {
    inspect(items, Methods::reading);
    raises_unless(std::ranges::all_of(items, is_atom));
  }
  return {make(display.is(Kind::tuple) ? Kinds::tuple : Kinds::container, items)};
}

PlaceSet PointsTo::evaluate_table(const Node& literal, int depth) {
  if (literal.is(Kind::unary) || literal.kind <= Kind::constant) return {atom_of(literal)};

  PlaceSet items;
  for (const Node& part : literal.children) items.add(evaluate_table(part, depth + 1));
  if (literal.is(Kind::entry)) return items;
  return {make(literal.is(Kind::tuple) ? Kinds::tuple : Kinds::container, items, std::to_string(depth))};
}

PlaceSet PointsTo::evaluate_formatted(const Node& piece) {
  const PlaceSet values = evaluate(piece[0]);
  evaluate(piece[1]);
  inspect(values, Methods::text);

  const std::optional<std::string> format = literal_format(piece[1]);
  raises_unless(format && formats_safely({piece.text.empty() ? values : PlaceSet{kText}},
                                         [&](ValueSpan tried) { format_value(store_, tried[0], *format); }));
  return {kText};
}

// Whether a format raises depends on the types of the values and on their signs. So each gets one value of
// each type that it may have, with None for any object, since that takes the fewest formats.
bool PointsTo::formats_safely(const std::vector<PlaceSet>& values,
                              const std::function<void(ValueSpan)>& format) {
  const std::array<Value, kNone + 1> examples = {
      Value::boolean(true), Value::small(-1), store_.rational(Rational(-1, 2)),
      store_.string(""),    Value::none(),    Value::none()};
  try {
    for (size_t round = 0; round <= examples.size(); ++round) {
      const bool tries_infinity = round == examples.size();
      Values tried;
      for (const PlaceSet& each : values) {
        const PlaceId id = each.empty() ? kInteger : each.begin()[std::min(round, each.size() - 1)];
        tried.push_back(tries_infinity && each.contains(kNumber) ? Value::infinity(1)
                                                                 : examples[std::min(id, kNone)]);
      }
      format(tried);
    }
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    if (!is_unsupported(failure)) return false;
    flag(Effect::is_opaque);
  }
  return true;
}

// A pattern may name keys and attributes, to any depth. A defaultdict then gains the key, and an instance's
// properties and `__getitem__` run. The pattern is null where it is not written out.
void PointsTo::look_up_in(const PlaceSet& values, const Node* pattern) {
  if (pattern != nullptr && pattern->is(Kind::string) && !names_parts(pattern->text)) return;

  flag(Effect::raises);
  PlaceSet reached = contents(values);
  for (size_t known = 0; std::exchange(known, reached.size()) != reached.size();) {
    const PlaceSet owners = reached.where([&](PlaceId id) { return !classes_of(id).empty(); });
    const PlaceSet with_methods = places_.of_kind(reached, Kinds::instance) |
                                  places_.of_kind(reached, Kinds::container).where([&](PlaceId id) {
                                    return places_[id].traits != nullptr;
                                  });
    if (!with_methods.empty()) reached.add(contents(get_item(with_methods, {kText, kInteger}, false)));
    if (!owners.empty()) reached.add(contents(named_attribute("", owners)));
  }
  inspect(reached, Methods::text);
}

PlaceSet PointsTo::evaluate_binary(const Node& binary) {
  const PlaceSet left = evaluate(binary[0]);
  const PlaceSet right = evaluate(binary[1]);
  raises_unless(cannot_raise(binary, left, right));
  if (binary.text == "%" && left.contains(kText)) look_up_in(right, binary.children.data());
  if (binary.text != "%" || !binary[0].is(Kind::string)) return operate(binary.text, left, right);

  inspect(right, Methods::text);
  return {kText};
}

bool PointsTo::cannot_raise(const Node& operation, const PlaceSet& left, const PlaceSet& right) {
  const std::string& sign = operation.text;
  if (are_numbers(left) && are_numbers(right))
    return is_one_of(sign, {"+", "-", "*"}) ||
           (is_one_of(sign, {"/", "//", "%"}) && is_nonzero_literal(operation[1]));
  if (sign == "+") return is_only(left | right, kText);
  if (sign == "*")
    return (is_only(left, kText) && are_integers(right)) || (are_integers(left) && is_only(right, kText));
  if (sign != "%" || !operation[0].is(Kind::string)) return false;

  std::vector<PlaceSet> values;
  for (const Node& part :
       operation[1].is(Kind::tuple) ? std::span(operation[1].children) : std::span(&operation[1], 1)) {
    if (part.is(Kind::starred) || step(part) == nullptr) return false;
    values.push_back(step(part)->values);
  }
  return (operation[1].is(Kind::tuple) || std::ranges::all_of(right, is_atom)) &&
         formats_safely(values, [&](ValueSpan tried) {
           format_percent(store_, operation[0].text, store_.tuple(tried));
         });
}

PlaceSet PointsTo::operate(std::string_view sign, const PlaceSet& left, const PlaceSet& right) {
  const PlaceSet both = left | right;
  PlaceSet results = inspect(both, Methods::arithmetic, both);
  const auto has_number = [](const PlaceSet& values) { return values.meets({kBoolean, kInteger, kNumber}); };
  if (has_number(left) && has_number(right))
    results.add(both.contains(kNumber) || sign == "/" || sign == "**" ? kNumber : kInteger);
  if (left.contains(kBoolean) && right.contains(kBoolean) && is_one_of(sign, {"&", "|", "^"}))
    results.add(kBoolean);
  if (both.contains(kScalar)) results.add({kNumber, kScalar});
  if (both.contains(kText) && is_one_of(sign, {"+", "*", "%"})) results.add(kText);

  // A view of a dict combines as a set does. Only an array or a repetition takes a number.
  const auto is_container = [&](PlaceId id) {
    return places_[id].is_data() || places_[id].kind == Kinds::iterator;
  };
  const PlaceSet containers = both.where(is_container);
  const bool are_paired =
      sign == "*" || (std::ranges::any_of(left, is_container) && std::ranges::any_of(right, is_container)) ||
      (both.contains(kText) && sign != "+");
  for (const PlaceId container : are_paired ? containers : places_.of_kind(containers, Kinds::array)) {
    const PlaceId copy = copy_of(container);
    for (const PlaceId other : containers) places_.grow(places_[copy].holds, PlaceSet(places_[other].holds));
    if (places_[copy].kind == Kinds::array) results.add(kNumber);
    results.add(copy);
  }
  return results;
}

PlaceSet PointsTo::evaluate_comparison(const Node& comparison) {
  PlaceSet results = {kBoolean};
  PlaceSet left = evaluate(comparison[0]);
  for (const Node& link : std::span(comparison.children).subspan(1)) {
    PlaceSet right = evaluate(link[0]);
    const PlaceSet both = left | right;
    if (!link.text.starts_with("is")) {
      if (link.text.ends_with("in")) {
        const PlaceSet items = inspect(both, Methods::reading, both);
        inspect(items, Methods::comparing, both | items);
      } else {
        results.add(inspect(both, Methods::comparing, with_fields(both)));
      }
      if (!places_.of_kind(both, Kinds::array).empty()) results.add(make(Kinds::array, {kBoolean}));

      if (both.contains(kScalar)) results.add(kScalar);

      const bool are_alike = are_numbers(both) || is_only(both, kText);
      const bool only_equates = is_one_of(link.text, {"==", "!="}) && std::ranges::all_of(both, is_atom);
      raises_unless((are_alike && !link.text.ends_with("in")) || only_equates);
    }
    left = std::move(right);
  }
  return results;
}

PlaceSet PointsTo::evaluate_comprehension(const Node& comprehension) {
  const PlaceSet first = evaluate_iterable(comprehension[1][1]);
  if (comprehension.text == "generator") {
    // It takes the iterator of its first iterable at once.
    touch(places_.of_kind(first, Kinds::instance), Methods::looping);
    raises_unless(std::ranges::none_of(first, [](PlaceId id) { return is_atom(id) && id != kText; }));
    const PlaceId function = define_function(comprehension);
    places_.grow(places_[function].uses, first);
    return call_function(function, {});
  }

  scope_ = &open_scope(comprehension, Scope::Kind::comprehension, loop_targets(comprehension));
  const PlaceSet items = run_clauses(comprehension, first);
  scope_ = scope_->parent;

  if (comprehension.text != "list") {
    inspect(items, Methods::reading);
    raises_unless(std::ranges::all_of(items, is_atom));
  }
  return {make(Kinds::container, items)};
}

PlaceSet PointsTo::run_clauses(const Node& comprehension, const PlaceSet& first) {
  for (const Node& clause : std::span(comprehension.children).subspan(1)) {
    const Scoped visit = visiting(clause);
    if (clause.is(Kind::if_clause)) {
      test(evaluate(clause[0]));
    } else {
      assign(clause[0], items_of(&clause == &comprehension[1] ? first : evaluate_iterable(clause[1])));
    }
  }
  return evaluate(comprehension[0]);
}

}  // namespace statesum::analysis
