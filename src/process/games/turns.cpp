#include "process/games/turns.h"

#include "base/collections.h"

namespace statesum {
namespace {

constexpr uint64_t kMostStatesOfTurn = 100'000;
constexpr uint64_t kMostStatesWasted = 300'000;

// Turns from one place may overlap, and each is evaluated whole, so this bounds what they can cost.
constexpr size_t kMostTurnsFromPlace = 16;

void for_each_register(const Stack& stack, const auto& visit) {
  for (const Frame& frame : stack.frames) {
    for (uint32_t reg = 0; reg < frame.code->registers.size(); ++reg)
      visit(frame.code->registers[reg], frame.base + reg);
  }
}

}  // namespace

void Turns::observe() {
  for_each_register(machine_.stack(), [&](const Register& info, uint32_t place) {
    const Value value = machine_.stack().registers[place];
    if (!value.is_bound()) return;
    Value& known = fixed_.try_emplace(&info, value).first->second;
    if (known != value || !machine_.store().is_fixed(value)) known = Value();
  });
}

std::vector<Bag> Turns::varying_bags() const {
  const Stack& stack = machine_.stack();
  std::vector<bool> varies(stack.registers.size());
  for_each_register(stack, [&](const Register& info, uint32_t place) {
    varies[place] = !fixed_.contains(&info) || !fixed_.at(&info).is_bound();
  });

  std::vector<Bag> bags = Luggage::bags_of(stack);
  std::erase_if(bags, [&](Bag bag) { return !varies[bag.first] && !varies[bag.first + bag.count - 1]; });
  return bags;
}

// Nothing if it has a counter.
std::optional<std::string> Turns::rest_of_state() {
  Buffer<char> bytes;
  successors_.codec().encode(bytes, {.with_counters = false});
  if (!successors_.codec().slots().empty()) return std::nullopt;
  return std::string(bytes.data(), bytes.size());
}

ExploredTurn Turns::explore(const std::string& rest) {
  ExploredTurn explored = explore_turn(machine_, successors_.codec(), rest,
                                       std::min(kMostStatesOfTurn, kMostStatesWasted - states_wasted_));
  if (!is_worthwhile(explored)) states_wasted_ += explored.states;
  return explored;
}

// Each use of it costs an edge for each exit.
bool Turns::is_worthwhile(const ExploredTurn& explored) const {
  const bool is_patient = machine_.runtime().shortcuts.has(Shortcut::patience);
  return explored.turn && explored.states >= (is_patient ? 32 + 2 * explored.exits.size() : 2);
}

uint32_t Turns::keep(ExploredTurn explored) {
  turns_.push_back(std::move(*explored.turn));
  exits_.push_back(std::move(explored.exits));
  return turns_.size() - 1;
}

// It sets aside all that varies, and takes back what is read too soon.
Turns::Plan Turns::make_plan(std::string_view state) {
  for (std::vector<Bag> bags = varying_bags(); !bags.empty();) {
    successors_.load(state);
    std::set<size_t> needed;
    if (const std::optional<size_t> stuck = luggage_.set_aside(bags)) {
      needed = {*stuck};
    } else if (const std::optional<std::string> rest = rest_of_state()) {
      ExploredTurn explored = explore(*rest);
      if (is_worthwhile(explored)) return {std::move(bags), {{*rest, keep(std::move(explored))}}};
      if (explored.turn) needed = std::move(explored.bags_read);
    }

    if (needed.empty()) break;
    for (const size_t place : needed | std::views::reverse)
      bags.erase(bags.begin() + static_cast<ptrdiff_t>(place));
  }
  return {};
}

std::optional<uint32_t> Turns::expand(std::string_view state) {
  successors_.load(state);
  const std::vector<Site> sites = mapped(machine_.stack().frames, &Frame::site);
  if (!plans_.contains(sites)) plans_[sites] = make_plan(state);
  Plan& plan = plans_[sites];
  if (plan.bags.empty()) return std::nullopt;

  successors_.load(state);
  const std::optional<std::string> rest = luggage_.set_aside(plan.bags) ? std::nullopt : rest_of_state();
  if (!rest || (!plan.turns.contains(*rest) && plan.turns.size() == kMostTurnsFromPlace)) return std::nullopt;
  if (!plan.turns.contains(*rest)) {
    ExploredTurn explored = explore(*rest);
    plan.turns[*rest] = is_worthwhile(explored) ? std::optional(keep(std::move(explored))) : std::nullopt;
  }

  const std::optional<uint32_t> turn = plan.turns[*rest];
  if (!turn) return std::nullopt;
  for (const std::string& exit : exits_[*turn]) {
    successors_.codec().decode(exit);
    luggage_.put_back();
    successors_.add_state(std::nullopt, true);  // as an option, so that equal edges stay apart
  }
  successors_.finish_state();
  return turn;
}

}  // namespace statesum
