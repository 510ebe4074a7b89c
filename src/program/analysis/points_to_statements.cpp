// Statements.
#include "program/analysis/points_to.h"

namespace statesum::analysis {
namespace {

bool is_display_without_star(const Node& node) {
  return (node.is(Kind::tuple) || node.is(Kind::list)) && !has_star(node);
}

bool is_notebook_command(const Node& statement) {
  return statement.is(Kind::broken) && is_one_of(statement.span.text(), {"%", "!", "?"});
}

}  // namespace

// What a block assigns is certain only for the rest of that block.
void PointsTo::run_block(const Node& block) {
  const size_t outer = bound_.size();
  for (const Node& statement : block.children) {
    const size_t before = bound_.size();
    run(statement);
    for (size_t index = before; &block == &module_ && index < bound_.size(); ++index)
      built_at_top_.add(bound_[index]);
  }
  bound_.resize(outer);
}

void PointsTo::run(const Node& statement) {
  store_.budget().poll();
  const Scoped visit = visiting(statement);
  const size_t outer = bound_.size();

  switch (statement.kind) {
    case Kind::block:
      for (const Node& part : statement.children) run(part);
      return;
    case Kind::expression:
      evaluate(statement[0]);
      return;
    case Kind::assign:
      return assign_from(statement);
    case Kind::augmented:
      return augment(statement);
    case Kind::del:
      for (const Node& target : statement.children) {
        evaluate(target);
        assign(target, {});
      }
      for (; bound_.size() > outer; bound_.pop_back()) places_.grow(deleted_, {bound_.back()});
      return flag(Effect::raises);

    case Kind::if_statement:
      test(evaluate(statement[0]));
      run_block(statement[1]);
      return run_block(statement[2]);
    case Kind::while_loop:
    case Kind::for_loop:
      return run_loop(statement);

    case Kind::return_statement: {
      const PlaceSet values = statement[0].is(Kind::absent) ? PlaceSet{kNone} : evaluate(statement[0]);
      if (!scope_->function) return;
      places_.grow(places_[*scope_->function].holds, values);
      if (functions_.at(*scope_->function).is_generator)
        places_.grow(raised_, values);  // in its StopIteration
      return;
    }
    case Kind::assert_statement:
      test(evaluate(statement[0]));
      places_.grow(raised_, evaluate(statement[1]));
      return flag(Effect::fails);
    case Kind::raise:
      places_.grow(raised_, evaluate(statement[0]));
      return flag(Effect::fails);
    case Kind::try_statement:
      if (may_catch_faults(statement)) note_handler();
      for (const Node& part : statement.children) part.is(Kind::block) ? run_block(part) : handle(part);
      return;
    case Kind::with_statement:
      for (const Node& item : std::span(statement.children).subspan(1)) enter_context(item);
      return run_block(statement[0]);

    case Kind::function:
      return bind(statement.text, decorate(statement, {define_function(statement)}));
    case Kind::class_definition:
      return bind(statement.text, decorate(statement, define_class(statement)));
    case Kind::import:
    case Kind::import_from:
      return import(statement);
    case Kind::broken:
    case Kind::unsupported_statement:
      return run_unparsed(statement);
    default:
      return;
  }
}

void PointsTo::run_loop(const Node& loop) {
  const size_t outer = bound_.size();
  ++loops_around_;
  if (loop.is(Kind::for_loop)) {
    assign(loop[0], items_of(evaluate_iterable(loop[1])));
  } else {
    test(evaluate(loop[0]));
    flag(Effect::loops);
  }
  run_block(loop[loop.children.size() - 2]);
  --loops_around_;

  bound_.resize(outer);
  run_block(loop.children.back());
}

// `a, b = x, y` keeps the two apart.
void PointsTo::assign_from(const Node& statement) {
  const Node& source = statement.children.back();
  const PlaceSet values = evaluate(source);
  for (const Node* target : targets_of(statement)) {
    if (!is_display_without_star(*target) || !source.is(Kind::tuple) || !is_display_without_star(source) ||
        target->children.size() != source.children.size() || step(source.children.front()) == nullptr) {
      assign(*target, values);
      continue;
    }
    for (size_t index = 0; index < source.children.size(); ++index)
      assign((*target)[index], PlaceSet(step(source[index])->values));
  }
}

void PointsTo::assign(const Node& target, const PlaceSet& values) {
  const Scoped visit = visiting(target);
  switch (target.kind) {
    case Kind::name:
      return bind(target.text, values);
    case Kind::starred:
      return assign(target[0], {make(Kinds::container, values)});
    case Kind::attribute:
      return set_attribute(evaluate(target[0]), target.text, values);
    case Kind::subscript: {
      const PlaceSet containers = evaluate(target[0]);
      const PlaceSet index = evaluate(target[1]);
      inspect(index, Methods::reading);
      return set_item(containers, index | (target[1].is(Kind::slice) ? values | items_of(values) : values));
    }
    case Kind::tuple:
    case Kind::list: {
      const PlaceSet items = items_of(values);
      flag(Effect::raises);
      for (const Node& part : target.children) assign(part, items);
      return;
    }
    default:
      return;
  }
}

// A list, a set, a dict or an array is changed where it is, whatever else holds it.
void PointsTo::augment(const Node& statement) {
  const PlaceSet old_values = evaluate(statement[0]);
  const PlaceSet operand = evaluate(statement[1]);
  raises_unless(cannot_raise(statement, old_values, operand));
  if (statement.text == "%" && old_values.contains(kText)) look_up_in(operand);

  const PlaceSet changeable = old_values.where([&](PlaceId id) { return places_[id].is_changeable(); });
  if (!changeable.empty()) {
    const PlaceSet added = contents(items_of(operand));
    for (const PlaceId container : changeable) write(container, added);
  }
  const PlaceSet by_methods = touch(places_.of_kind(old_values, Kinds::instance), Methods::in_place, operand);
  assign(statement[0], operate(statement.text, old_values, operand) | changeable | by_methods);
}

void PointsTo::handle(const Node& handler) {
  const Scoped visit = visiting(handler);
  const size_t outer = bound_.size();
  evaluate(handler[0]);
  assign(handler[1], {make(Kinds::inert, raised_)});
  if (bound_.size() > outer) places_.grow(deleted_, {bound_.back()});
  run_block(handler[2]);
  bound_.resize(outer);
}

void PointsTo::enter_context(const Node& item) {
  const PlaceSet contexts = evaluate(item[0]);
  // A manager of the model's may catch what its block raises.
  if (!places_.of_kind(contexts, Kinds::instance).empty()) note_handler();
  flag(Effect::raises);
  assign(item[1], contexts | touch(contexts, Methods::context, raised_ | PlaceSet{kNone}));
}

void PointsTo::import(const Node& statement) {
  Imports imports;
  imports.add(statement);
  for (const auto& [name, source] : imports.names) bind(name, library(source));
  if (!is_certain_import(statement)) flag(Effect::is_opaque);
}

// All that is known of it are the names in it, and those that it seems to assign.
void PointsTo::run_unparsed(const Node& statement) {
  PlaceSet named;
  for (const Node& name : is_notebook_command(statement) ? std::span<const Node>() : statement[2].children) {
    const Scope* owner = nullptr;
    if (look_up(name.text, owner) || !starred_modules_.empty()) named.add(evaluate(name));
  }

  const PlaceSet values = call_unknown(named);
  const size_t outer = bound_.size();
  for (const Node& name : statement[1].children) bind(name.text, values);
  bound_.resize(outer);
}

PlaceSet PointsTo::decorate(const Node& definition, PlaceSet values) {
  for (size_t index = definition.children.size(); index-- > 2;)
    values = call(evaluate(definition[index]), {{values}});
  return values;
}

}  // namespace statesum::analysis
