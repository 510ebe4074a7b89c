#include "program/model/top_level.h"

#include <ranges>

#include "base/collections.h"
#include "base/scoped.h"
#include "base/text.h"
#include "program/containers/attributes.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

using analysis::Effect;
using analysis::PlaceId;
using analysis::PlaceSet;

// For a statement that the model needs, and for all the others together where they are run.
constexpr double kSecondsIfNeeded = 30;
constexpr double kSecondsOtherwise = 1;

// Stands for the reason why a statement was stopped, until the name that it affects is known.
struct Drawn : Failure {
  explicit Drawn(Span statement) : Failure(Kind::fault, "", statement) {}
};

Failure cause_for(const std::string& name, const Node& statement, const Failure& failure) {
  if (!failure.message().empty()) {
    return Failure(failure).note(fmt::format(
        "so line {} of the top level cannot be run, and `{}` is not known", statement.span.line(), name));
  }
  return fault(fmt::format("the model needs `{}`, which the top level builds by drawing", name),
               statement.span)
      .help(fmt::format("move this into the model, so that each run draws afresh, or give it as {}=VALUE; a "
                        "driver belongs under `if __name__ == \"__main__\":`",
                        name));
}

void blame_statement(Failure& failure, const Node& statement) {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> names;
  const ScopeNames scope(Node{Kind::block, statement.span, "", {statement}});
  for (const std::string& name : scope.assigned | std::views::take(kMostNamed))
    names.push_back(fmt::format("`{}`", name));

  failure.at(statement.span)
      .note(fmt::format("the model had not begun: line {} of the top level was still running{}",
                        statement.span.line(), names.empty() ? "" : ", which sets " + joined(names, ", ")))
      .help("make that statement cheaper, or give what it works out as NAME=VALUE");
}

// A driver's seeds have no effect, but others may have left two generators alike.
bool spoils_everything(const Effect& effect, const Failure& failure, const Runtime& runtime) {
  const bool is_driver = failure.message().empty();
  return effect.has(Effect::rewires) ||
         (effect.has(Effect::seeds) && runtime.seen.has_own_generator && !is_driver);
}

// Makes these attributes unknown in every instance that the value leads to.
void forget_attributes(Store& store, Value root, const Names& attributes, Value unknown) {
  Values pending = {root};
  for (std::set<uint64_t> seen; !pending.empty();) {
    const Value value = take_last(pending);
    if (!value.is_on_heap() || !seen.insert(value.bits()).second) continue;
    pending.insert(pending.end(), store.items(value).begin(), store.items(value).end());
    pending.push_back(store.object(value).extra);

    for (const std::string& name : value.is(Type::instance) ? attributes : Names()) {
      const Value known = find_attribute(store, value, store.string(name)).value_or(Value());
      if (method_tag(store, known) != kProperty) write_attribute(store, value, store.string(name), unknown);
    }
  }
}

// While it lasts, the machine stops wherever a statement may have to be given up.
class Vigilance : Pinned {
 public:
  explicit Vigilance(Runtime& runtime) : runtime_(runtime) { set(true); }
  ~Vigilance() { set(false); }

 private:
  void set(bool is_on) {
    runtime_.mode.stops_before_lazy_draw = runtime_.mode.stops_at_calls = is_on;
    runtime_.seen.has_weighed = runtime_.seen.has_required = runtime_.seen.has_drawn = false;
  }

  Runtime& runtime_;
};

}  // namespace

Value& global_named(Machine& machine, const std::string& name) {
  const uint32_t global = machine.program().global(name);
  machine.stack().globals.resize(machine.program().global_names().size());
  return machine.stack().globals[global];
}

TopLevel::TopLevel(const Node& module, const analysis::Effects& effects, const Node& model,
                   const Node& original)
    : effects_(effects), model_(model), original_(original) {
  list_statements(module);
  find_needed();
}

void TopLevel::list_statements(const Node& block) {
  for (const Node& statement : block.children) {
    if (statement.is(Kind::block)) {
      list_statements(statement);
    } else {
      statements_.push_back({&statement, effects_.outside_calls(statement, original_)});
    }
  }
}

// An assignment that cannot be run makes its variable unknown, so it replaces the old value either way.
void TopLevel::find_needed() {
  const auto& globals = effects_.points_to().globals();
  PlaceSet needs =
      effects_.of_call(model_).reads | PlaceSet{globals.at(model_.text), globals.at(original_.text)};
  needs.add(effects_.places().reach(needs));

  for (Statement& statement : statements_ | std::views::reverse) {
    const Node& node = *statement.node;
    statement.is_needed =
        statement.effect.writes.meets(needs) || statement.effect.has(Effect::seeds | Effect::rewires);
    if (!statement.is_needed) continue;

    if (node.is(Kind::function)) needs.remove({globals.at(node.text)});
    for (const Node* target : node.is(Kind::assign) ? targets_of(node) : std::vector<const Node*>()) {
      if (target->is(Kind::name)) needs.remove({globals.at(target->text)});
    }
    needs.add(statement.effect.reads);
  }
}

Node TopLevel::needed() const {
  Node block = {Kind::block, model_.span};
  for (const Statement& statement : statements_) {
    if (statement.is_needed) block.children.push_back(*statement.node);
  }
  return block;
}

void TopLevel::run(Machine& machine, ModuleCompiler& compiler,
                   const std::vector<std::pair<std::string, Value>>& given) {
  std::vector<std::pair<std::string, Value>> unread = given;
  const auto note_reads = [&](const Effect& effect) {
    std::erase_if(unread, [&](const auto& parameter) {
      return effect.reads.contains(effects_.points_to().globals().at(parameter.first)) &&
             global_named(machine, parameter.first) == parameter.second;
    });
  };

  const Budget& budget = machine.store().budget();
  double spare = machine.program().shortcuts().has(Shortcut::slicing) ? 0 : kSecondsOtherwise;
  for (const Statement& statement : statements_) {
    if (!statement.is_needed && spare <= 0) continue;

    const auto unread_before = unread;
    if (statement.is_needed) note_reads(statement.effect);
    const double start = budget.seconds_spent();
    const std::optional<Failure> failure =
        attempt(machine, compiler, *statement.node, statement.is_needed ? kSecondsIfNeeded : spare);
    if (!statement.is_needed) spare -= budget.seconds_spent() - start;

    if (!failure) continue;
    if (spoils_everything(statement.effect, *failure, machine.runtime()))
      throw cause_for(original_.text, *statement.node, *failure);
    forget(machine, compiler, statement, *failure);
    unread = unread_before;
  }

  expect_model_unchanged(machine);
  note_reads(effects_.of_call(model_));
  for (const auto& [name, value] : unread) {
    const Value held = global_named(machine, name);
    if (held.is(Type::unknown)) throw Failure(machine.store().cause_of(held));
    throw fault(fmt::format("the parameter `{}` does not reach {}", name, original_.text), original_.span)
        .note(held == value ? "nothing that it runs reads the top level's variable of that name"
                            : "the top level gives that variable another value first");
  }
}

// Gives the reason if the statement could not be run. What is the fault of the limits goes on to the caller.
std::optional<Failure> TopLevel::attempt(Machine& machine, ModuleCompiler& compiler, const Node& statement,
                                         double seconds) const {
  const Budget& budget = machine.store().budget();
  const double deadline = budget.seconds_spent() + seconds;
  const Value seeds = global_named(machine, kSeedsName);
  const Vigilance vigilance(machine.runtime());

  const auto run_to_end = [&]() -> std::optional<Failure> {
    machine.start(compiler.compile(statement));
    for (uint64_t stops = 1;; ++stops) {
      const Stop stop = machine.run();
      const bool calls_model = stop == Stop::call && is_original(*machine.stack().frames.back().code);
      if (stop == Stop::draw || stop == Stop::dropped || calls_model || machine.runtime().seen.has_weighed)
        return Drawn(statement.span);
      if (stop == Stop::ended) return std::nullopt;
      if (stop == Stop::pause) machine.collect_garbage_at_pause();

      constexpr uint64_t kCallsBetweenLooks = 4096;
      if ((stop == Stop::pause || stops % kCallsBetweenLooks == 0) && budget.seconds_spent() > deadline)
        return Failure(Failure::Kind::time, fmt::format("this takes more than {:.0f} s", seconds),
                       statement.span);
    }
  };

  std::optional<Failure> failure;
  try {
    failure = run_to_end();
  } catch (Failure& thrown) {
    if (thrown.is_time_or_memory() && thrown.begin_diagnosis()) blame_statement(thrown, statement);
    if (thrown.kind() != Failure::Kind::fault && thrown.kind() != Failure::Kind::size) throw;
    failure = thrown;
  }
  if (failure) global_named(machine, kSeedsName) = seeds;
  return failure;
}

// A variable is unknown too if its value leads to an object that may have been changed. Where only attributes
// of instances may have been set, just those are.
void TopLevel::forget(Machine& machine, ModuleCompiler& compiler, const Statement& statement,
                      const Failure& failure) const {
  const analysis::Places& places = effects_.places();
  for (const auto& [name, variable] : effects_.points_to().globals()) {
    if (!compiler.is_global(name)) continue;
    const PlaceSet reached = places.reach({variable});
    PlaceSet changed = reached.where([&](PlaceId id) { return statement.effect.writes.contains(id); });
    if (changed.empty()) continue;

    Names attributes;
    for (const PlaceId instance : places.of_kind(reached, analysis::Place::Kind::instance)) {
      for (const auto& [attribute, field] : places[instance].fields) {
        if (attribute == "*" || !changed.contains(field)) continue;
        attributes.insert(attribute);
        changed.remove({field});
      }
    }

    const Value unknown = machine.store().unknown(cause_for(name, *statement.node, failure));
    if (changed.empty()) {
      forget_attributes(machine.store(), global_named(machine, name), attributes, unknown);
    } else {
      global_named(machine, name) = unknown;
    }
  }
}

bool TopLevel::is_original(const Code& code) const {
  return code.name == original_.text && code.span.file == original_.span.file &&
         code.span.begin == original_.span.begin;
}

void TopLevel::expect_model_unchanged(Machine& machine) const {
  const Store& store = machine.store();
  for (const Node* function : {&original_, &model_}) {
    const Value value = global_named(machine, function->text);
    if (value.is(Type::unknown)) throw Failure(store.cause_of(value));
  }

  const Value value = global_named(machine, original_.text);
  if (value.is(Type::function) && is_original(machine.program().code(store.object(value).tag))) return;
  if (original_.children.size() > 2) {
    throw unsupported(fmt::format("the decorator `{}` on the model itself", original_[2].span.text()),
                      original_[2].span)
        .help("remove it, or call the decorated function from a plain one");
  }
  throw fault(fmt::format("the top level gives the name `{}` to something else", original_.text),
              original_.span)
      .help("call that from a function of another name, and make this the model");
}

}  // namespace statesum
