#include "script/driver.h"

#include "script/estimates/histograms.h"
#include "script/estimates/sample_builtins.h"
#include "script/estimates/script_kinds.h"
#include "script/trials/one_pass.h"

namespace statesum::script {
namespace {

// Wide draws would move code out of its parts.
Settings overseen(Settings settings, Overseer* overseer) {
  settings.overseer = overseer;
  settings.shortcuts = settings.shortcuts.without(Shortcut::wide_draws);
  return settings;
}

}  // namespace

Driver::Driver(const ModelFile& file, Settings settings, Effort& effort, Budget& budget)
    : budget_(budget),
      instance_(file, overseen(std::move(settings), this), budget),
      estimates_(instance_, effort),
      own_kinds_(install_script_kinds(*this, estimates_)),
      loops_(estimates_, [this](const Parts::Running& running) { on_trials(running); }) {}

Value Driver::run() {
  Machine& machine = instance_.machine();
  declare_hidden_globals(machine);
  machine.runtime().mode.stops_before_lazy_draw = true;
  is_running_ = true;
  instance_.start();

  for (uint64_t stops = 0;; ++stops) {
    const std::optional<Stop> stop = run_on();
    if (stop == Stop::ended) return machine.result();
    if (stop == Stop::draw) {
      const Frame& frame = machine.stack().user_frame();
      leave_or_fail(estimates_.drawn(frame.code->spans[frame.pc]));
    }

    constexpr uint64_t kStopsBetweenLooks = 1024;
    if (stop == Stop::pause || stops % kStopsBetweenLooks == 0) check_time();
    if (is_bogged_down()) leave_silent_draws();
    if (machine.store().heap_size() > next_collection_) collect_garbage();
  }
}

std::optional<Stop> Driver::run_on() {
  try {
    return instance_.machine().run();
  } catch (const WrongGuess&) {
    // The only guess is that nothing reads the order of a shuffled list.
    leave_or_fail(estimates_.drawn());
    return std::nullopt;
  } catch (const Crash& crash) {
    throw crash.failure;
  }
}

bool Driver::is_bogged_down() const {
  constexpr double kPatience = 1;
  return leaving_since_ && budget_.seconds_spent() - *leaving_since_ > kPatience;
}

// Only unknown values have come of it for a while, and it would take long to find no more.
bool Driver::leave_silent_draws() {
  using analysis::Effect;
  std::optional<Parts::Running> outermost;
  const Value unknown = estimates_.drawn();
  estimates_.parts.innermost(instance_.machine(), [&](const Parts::Running& each) {
    if (each.effect.has(Effect::draws) && !each.effect.has(Effect::prints | Effect::asks) &&
        may_leave(each, unknown))
      outermost.emplace(each);
    return false;
  });
  leaving_since_.reset();
  if (outermost) estimates_.parts.leave(instance_.machine(), *outermost, on_leaving(*outermost, unknown));
  return outermost.has_value();
}

void Driver::check_time() {
  if (budget_.seconds_spent() - seconds_aside_ <= estimates_.effort.seconds()) return;
  Failure failure(
      Failure::Kind::time,
      fmt::format("outside its trials, the script has run for more than {} s", estimates_.effort.seconds()));
  instance_.machine().locate(failure);
  throw failure.help("raise --timeout");
}

void Driver::collect_garbage() {
  constexpr uint32_t kSmallHeap = 1 << 12;
  Store& store = instance_.store();
  Values roots = estimates_.pinned;
  for_each_value(instance_.machine().stack(), [&](Value value) { roots.push_back(value); });
  store.collect_garbage(roots);
  next_collection_ = store.heap_size() + store.heap_size() / 4 + kSmallHeap;
}

Value Driver::serve(Machine& /*machine*/, std::string_view name, const Call& call) {
  if (!is_running_) return Value::boolean(false);
  const Value result = serve_samples(estimates_, name, call);
  if (!result.is_bound())
    estimates_.give_up(!call.arguments.empty() && call[0].is(Type::unknown) ? call[0] : estimates_.drawn());
  return result;
}

Value Driver::begin_loop(Machine& machine, Value& source) {
  if (!is_running_) return {};
  if (source.is(Type::histogram)) return begin_loop_over_keys(estimates_, machine, source);

  const Aside aside(*this);
  if (loops_.take(machine, source)) {
    leaving_since_.reset();
    return kMoved;
  }
  return is_bogged_down() && leave_silent_draws() ? kMoved : Value();
}

// An error of Python's own ends the script. One of statesum's makes an unknown value.
std::optional<bool> Driver::recover(Machine& machine, const Failure& failure) {
  if (!is_running_) return std::nullopt;
  if (is_raised(failure)) return false;
  if (const auto* used = dynamic_cast<const UnknownUsed*>(&failure)) return leave(used->value());

  Failure cause = failure;
  machine.locate(cause);
  return estimates_.effort.may_simulate() && leave(machine.store().unknown(std::move(cause)));
}

bool Driver::leave(Value unknown) {
  Machine& machine = instance_.machine();
  const std::optional<Parts::Running> running = estimates_.parts.innermost(
      machine, [&](const Parts::Running& each) { return may_leave(each, unknown); });
  if (!leaving_since_) leaving_since_ = budget_.seconds_spent();
  if (running) estimates_.parts.leave(machine, *running, on_leaving(*running, unknown));
  return running.has_value();
}

void Driver::leave_or_fail(Value unknown) {
  if (leave(unknown)) return;
  Failure failure = instance_.store().cause_of(unknown);
  instance_.machine().locate(failure);
  throw failure;
}

}  // namespace statesum::script
