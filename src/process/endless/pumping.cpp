#include "process/endless/pumping.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "process/endless/probe.h"
#include "process/explore/variables.h"
#include "process/states/header.h"

namespace statesum {
namespace {

// The search follows single runs, since it needs the options that they take and a graph keeps only where they
// lead.
constexpr size_t kStartingStates = 6;
constexpr size_t kLongestPath = 12;

constexpr uint64_t kMostOptionsTried = 24;

// Taking a path this many times keeps k out of every remainder by a number up to 8.
constexpr int64_t kRepeatsForRemainders = 840;

using Path = std::vector<uint64_t>;

class Pump {
 public:
  Pump(Exploration& exploration, int64_t steps)
      : steps_each_(steps),
        machine_(exploration.instance().machine()),
        store_(exploration.store()),
        source_(exploration.source()),
        probe_(exploration, [this](const LinearForm& form) { return sign_for_all(form); }) {}

  // A state may stand at a call, which a probe runs in line.
  std::string first_draw_from(const std::string& state) {
    probe_.load(state);
    if (probe_.run() != Stop::draw) throw Inconclusive{};
    return source_.state_now(true);
  }

  // Breadth first over the paths from the state.
  std::optional<std::string> search_from(const std::string& state) {
    const auto [shape, start] = probe_.split(state);
    std::vector<std::pair<std::string, Path>> queue = {{state, {}}};
    std::set<std::string> seen = {state};
    steps_left_ = steps_each_;

    for (size_t i = 0; i < queue.size() && steps_left_ > 0; ++i) {
      const auto [from, path] = queue[i];
      for (uint64_t option = 0; path.size() < kLongestPath && option < kMostOptionsTried && steps_left_ > 0;
           ++option) {
        probe_.load(from);
        if (probe_.run() != Stop::draw || option >= machine_.runtime().pending.draw.count) break;
        if (!step(option)) continue;

        std::string next = source_.state_now(true);
        if (!seen.insert(next).second) continue;
        Path longer = path;
        longer.push_back(option);

        const auto [next_shape, reached] = probe_.split(next);
        if (next_shape == shape) {
          if (auto names = prove(state, longer, start, reached)) return names;
        }
        queue.emplace_back(std::move(next), std::move(longer));
      }
    }
    return std::nullopt;
  }

 private:
  [[noreturn]] void refute() {
    was_refuted_ = true;
    throw Inconclusive{};
  }

  // Only k is unknown, and it is any integer from 0 up.
  int sign_for_all(const LinearForm& form) {
    const int sign = sign_of(store_, form.terms[0].coefficient);
    if (sign_of(store_, form.constant) != sign) refute();
    return sign;
  }

  // Takes an option of the draw that the machine is at. False if the run does not get to another draw.
  bool step(uint64_t option) {
    --steps_left_;
    const Draw draw = machine_.runtime().pending.draw;
    if (option >= draw.count) throw Inconclusive{};
    machine_.choose(draw, option);
    return probe_.run() == Stop::draw;
  }

  // Sets the machine to `start + (k + shift) * repeats * (reached - start)`.
  void load_moved(const std::string& state, const Values& start, const Values& reached, int64_t repeats,
                  int64_t shift) {
    const std::vector<Value*> places = probe_.load(state);
    for (size_t i = 0; i < places.size(); ++i) {
      const Value stride =
          product_of(store_, difference_of(store_, reached[i], start[i]), Value::small(repeats));
      *places[i] = probe_.unknown(0, stride,
                                  sum_of(store_, start[i], product_of(store_, stride, Value::small(shift))));
    }
  }

  std::optional<std::string> prove(const std::string& state, const Path& path, const Values& start,
                                   const Values& reached) {
    for (const int64_t repeats : {int64_t{1}, kRepeatsForRemainders}) {
      // Only a test that is no comparison, such as a remainder, can fare better with repeats.
      if (repeats > 1 && was_refuted_) break;
      was_refuted_ = false;
      const bool holds = try_probing([&] {
        load_moved(state, start, reached, repeats, 1);
        const Probe::Shape expected = probe_.shape();
        load_moved(state, start, reached, repeats, 0);
        if (probe_.run() != Stop::draw) refute();
        for (size_t i = 0; i < path.size() * repeats; ++i) {
          if (!step(path[i % path.size()])) refute();
        }
        if (expected.open.empty() || probe_.shape() != expected) refute();
      });
      if (!holds) continue;

      load_moved(state, start, reached, 1, 0);
      return growing_variables();
    }
    return std::nullopt;
  }

  std::string growing_variables() const {
    const auto is_unknown = [&](Value value) {
      return value.is(Type::linear) && first_counter(store_, value) == kUnknown;
    };
    std::vector<std::string> names;
    for (const auto& [name, value, frame, place] : variables_of_state(machine_)) {
      if (is_unknown(value) || (value.is_on_heap() && std::ranges::any_of(store_.items(value), is_unknown))) {
        names.push_back(fmt::format("`{}`", name));
      }
    }
    return names.empty() ? "a number in the state" : joined(names, " and ");
  }

  int64_t steps_each_;
  int64_t steps_left_ = 0;
  bool was_refuted_ = false;

  Machine& machine_;
  Store& store_;
  ProcessSource& source_;
  Probe probe_;
};

}  // namespace

std::optional<std::string> prove_endless(Exploration& exploration) {
  const StateTable& table = exploration.explorer().table();
  // The search may cost a few hundredths of what the exploration has. One that has failed on many states
  // seldom gains by going further, so it then grows only with their square root.
  constexpr int64_t kFewestSteps = 24;
  constexpr int64_t kStatesPerStep = 2000;
  const auto most_steps = static_cast<int64_t>(std::sqrt(table.size()) / 4);
  Pump pump(exploration, kFewestSteps + std::min(table.size() / kStatesPerStep, most_steps));
  std::optional<std::string> growing;

  // The latest states are the furthest from the start, where the first steps' special cases are over.
  size_t tried = 0;
  for (NodeId back = 1; back <= table.size() && tried < kStartingStates && !growing; back += 1 + back / 2) {
    const std::string state(table.key(table.size() - back));
    if (!is_plain_state(state)) continue;
    ++tried;
    try_probing([&] { growing = pump.search_from(pump.first_draw_from(state)); });
  }
  return growing;
}

}  // namespace statesum
