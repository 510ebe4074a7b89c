#include "script/output/watching.h"

#include "process/sampling/trials.h"
#include "program/containers/arrays.h"
#include "program/model/top_level.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"
#include "script/output/instruments.h"

namespace statesum::script {
namespace {

constexpr size_t kMostNumbers = 1000;
constexpr int kDeepest = 8;

// An expression that is shown more often than this is solved for as many times again at once.
constexpr size_t kTimesAlone = 8;

// Enough runs for a standard error.
constexpr double kFewRuns = 30;

// The runs do not all show the same kind of thing, so they must start again.
struct Reshaped {};

template <class Visit>
void for_each_number(std::span<Watched> values, const Visit& visit) {
  for (Watched& value : values) {
    if (value.kind == Watched::Kind::number) visit(value);
    for_each_number(value.items, visit);
  }
}

// A run ends once it has shown the expression that often. Its outcome is all the numbers that it has shown
// there.
class Watcher : public Overseer {
 public:
  Watcher(size_t first, std::vector<Watched>& times, const std::vector<std::string>& inputs)
      : first_(first), times_(times), inputs_(inputs) {}

  // The numbers are counters, so they cost no states.
  void prepare(Instance& instance) {
    Machine& machine = instance.machine();
    for (const auto& [global, name] : {std::pair(&times_global_, "<times>"),
                                       {&inputs_global_, "<inputs>"},
                                       {&numbers_global_, "<shown>"}}) {
      global_named(machine, name) = global == &numbers_global_ ? instance.store().tuple({}) : kZero;
      *global = instance.program().global(name);
    }
    counter_ = instance.program().add_counter("a number that is shown");
  }

 private:
  Value serve(Machine& machine, std::string_view name, const Call& call) override {
    if (name == "script._input") return next_input(machine);
    if (name != "script._watched" && name != "script._end_watch")
      return name == "script._write" ? Value::none() : Value::boolean(false);

    // A run must not end before its first state.
    if (call.runtime.mode.stops_before_end) return kDraws;
    if (name == "script._watched") return watch(machine, call[0]);

    const auto seen = static_cast<size_t>(machine.stack().globals[times_global_].as_small());
    for (size_t time = std::max(seen, first_); time < first_ + times_.size(); ++time)
      take_as(times_[time - first_], Watched::Kind::other);
    return end(machine);
  }

  Value next_input(Machine& machine) const {
    const auto count = static_cast<size_t>(machine.stack().globals[inputs_global_].as_small());
    if (count >= inputs_.size()) throw unsupported("input() that is asked for in some runs only");
    machine.store_global(inputs_global_, Value::small(static_cast<int64_t>(count) + 1));
    return machine.store().string(inputs_[count]);
  }

  Value watch(Machine& machine, Value value) {
    Store& store = machine.store();
    const auto time = static_cast<size_t>(machine.stack().globals[times_global_].as_small());
    if (time >= first_) {
      Values numbers = store.items(machine.stack().globals[numbers_global_]);
      if (!gather(machine.runtime(), value, times_[time - first_], numbers, 0))
        return machine.runtime().wait();

      const Value list = store.list(numbers);
      store.edit(list).counter = counter_ + 1;
      machine.store_global(numbers_global_, list);
    }

    machine.store_global(times_global_, Value::small(static_cast<int64_t>(time) + 1));
    return time + 1 == first_ + times_.size() ? end(machine) : value;
  }

  Value end(Machine& machine) const {
    Values numbers = machine.store().items(machine.stack().globals[numbers_global_]);
    numbers.push_back(kZero);
    machine.runtime().pending.measured = machine.store().tuple(numbers);
    // While a divisor is measured, a run that has not met it counts for nothing.
    if (machine.runtime().guesses.measures_divisor) machine.runtime().pending.measured = Value();
    return kMeasured;
  }

  static void take_as(Watched& shape, Watched::Kind kind, size_t size = 0,
                      const std::vector<std::string>& keys = {}) {
    if (shape.kind == Watched::Kind::unseen) shape = {kind, std::vector<Watched>(size), keys};
    if (shape.kind == Watched::Kind::other ||
        (shape.kind == kind && shape.items.size() == size && shape.keys == keys))
      return;
    shape = {Watched::Kind::other};
    throw Reshaped{};
  }

  // False if something must be drawn first.
  static bool gather(Runtime& runtime, Value value, Watched& shape, Values& numbers, int depth) {
    Store& store = runtime.store;
    if (shape.kind == Watched::Kind::other) return true;
    value = bare(store, value);
    const bool is_text = type_name(store, value) == "str";
    if (!is_text && !runtime.settle(value, Need::number)) return false;
    if (is_token(value)) reject_token(value);

    if (value.is_amount() || value.is(Type::uniform)) {
      take_as(shape, Watched::Kind::number);
      numbers.push_back(as_number(value));
      return true;
    }

    if (value.is(Type::array)) value = bare_list_of(store, value);
    const bool is_dict = value.is(Type::dict);
    if (!is_dict && !value.is(Type::list) && !value.is(Type::tuple)) {
      take_as(shape, Watched::Kind::other);
      return true;
    }

    if (!runtime.settle(value, Need::positions)) return false;
    Values items;
    std::vector<std::string> keys;
    for (const Value item : store.items(value)) {
      if (is_token(item)) reject_token(item);
      is_dict&& keys.size() == items.size() ? keys.push_back(to_repr(store, item)) : items.push_back(item);
    }

    const bool is_too_large = depth == kDeepest || items.size() > kMostNumbers;
    const auto kind = is_dict                 ? Watched::Kind::dict
                      : value.is(Type::tuple) ? Watched::Kind::tuple
                                              : Watched::Kind::list;
    is_too_large ? take_as(shape, Watched::Kind::other) : take_as(shape, kind, items.size(), keys);
    for (size_t place = 0; place < shape.items.size(); ++place) {
      if (!gather(runtime, items[place], shape.items[place], numbers, depth + 1)) return false;
    }
    return true;
  }

  size_t first_;
  std::vector<Watched>& times_;
  const std::vector<std::string>& inputs_;
  uint32_t times_global_ = 0;
  uint32_t inputs_global_ = 0;
  uint32_t numbers_global_ = 0;
  CounterId counter_ = 0;
};

class WholeScript {
 public:
  WholeScript(const ModelFile& file, Settings settings, Span expression, Watcher& watcher)
      : file_(file), settings_(std::move(settings)), watcher_(watcher) {
    settings_.overseer = &watcher;
    settings_.script = {analysis::Effect::asks, [expression](Node& script, const analysis::Effects& effects) {
                          return mark_watched(script, effects, expression);
                        }};
  }

  Totals sum(Effort& effort, Span place) {
    const std::shared_ptr<Budget> budget = effort.budget_for(place);
    return effort.solve(*make_instance(effort.shortcuts, *budget), query_);
  }

  Trials simulate(Effort& effort, Allowance allowance) {
    const std::shared_ptr<Budget> budget = effort.budget_for_simulation();
    // Slicing only makes it quicker, but the others need states.
    const Shortcuts sliced = Shortcuts::none().with(Shortcut::slicing).with(Shortcut::trial_seeds);
    Store store(*budget);
    return run_trials([&] { return make_instance(sliced, *budget); }, query_, effort.seed, allowance, store);
  }

 private:
  std::unique_ptr<Instance> make_instance(Shortcuts shortcuts, Budget& budget) {
    settings_.shortcuts = shortcuts.without(Shortcut::shift_rules);
    auto instance = std::make_unique<Instance>(file_, settings_, budget);
    watcher_.prepare(*instance);
    return instance;
  }

  const ModelFile& file_;
  Settings settings_;
  Watcher& watcher_;
  Query query_ = {.question = "mean", .statistic = Query::Statistic::moments, .is_share = true};
};

void take_simulated(const Trials& trials, std::vector<Watched>& times, Span expression) {
  if (trials.ended.count < 2 || trials.cut_off.count > 0)
    throw too_large("the script takes too long to be simulated as a whole, as this needs", expression);

  const auto count = static_cast<double>(trials.ended.count);
  auto part = trials.parts.begin();
  for_each_number(times, [&](Watched& number) {
    const auto offset = static_cast<double>(part->by_weight[1]) / count;
    const double variance = std::max(static_cast<double>(part->by_weight[2]) / count - offset * offset, 0.0);
    number.mean = Rational(static_cast<double>(part++->origin) + offset);
    number.noise = {{std::sqrt(variance / (count - 1))},
                    variance == 0 && number.mean.is_zero() ? 3 / count : 0,
                    trials.ended.count};
  });
}

}  // namespace

const Watched& Watching::watch(Span expression, size_t time) {
  const auto key_at = [&](size_t each) {
    return std::tuple(expression.file, expression.begin, expression.end, each);
  };
  if (const auto known = known_.find(key_at(time)); known != known_.end()) return known->second;

  std::vector<Watched> times(time < kTimesAlone ? 1 : time);
  while (true) {
    try {
      solve(expression, time, times);
      break;
    } catch (const Reshaped&) {  // NOLINT(bugprone-empty-catch): it starts again
    }
  }

  for (size_t later = 0; later < times.size(); ++later)
    known_[key_at(time + later)] = std::move(times[later]);
  return known_[key_at(time)];
}

void Watching::solve(Span expression, size_t first, std::vector<Watched>& times) {
  Effort& effort = estimates_.effort;
  Watcher watcher(first, times, inputs_);
  WholeScript script(file_, settings_, expression, watcher);

  // A few runs show whether there are any numbers to solve for.
  if (!estimates_.parts.is_number(expression)) {
    script.simulate(effort, {.trials = 20, .seconds = 0.05});
    size_t numbers = 0;
    for_each_number(times, [&](const Watched&) { ++numbers; });
    if (numbers == 0) return;
  }

  try {
    if (effort.tries_exactly) {
      const Totals totals = script.sum(effort, expression);
      auto part = totals.parts.begin();
      return for_each_number(times, [&](Watched& number) { number.mean = part++->sum / totals.kept; });
    }
  } catch (const Failure& failure) {
    if (is_raised(failure) || failure.kind() == Failure::Kind::interrupted) throw;
    if (const std::string reason = effort.note_failure(expression, failure); !reason.empty()) {
      estimates_.note(fmt::format("`{}` at line {} is simulated: {}", shortened(expression.text(), 48),
                                  line_of(expression), reason));
    }
  }

  if (effort.trials)
    return take_simulated(script.simulate(effort, {.trials = *effort.trials}), times, expression);
  const double seconds = effort.seconds_to_simulate();
  Trials trials = script.simulate(effort, {.seconds = seconds});
  if (trials.count < kFewRuns && trials.cut_off.count == 0)
    trials = script.simulate(effort, {.trials = static_cast<uint64_t>(kFewRuns),
                                      .seconds = std::min(10 * seconds, effort.seconds())});
  take_simulated(trials, times, expression);
}

}  // namespace statesum::script
