#include "process/shortcuts/postponed_draws.h"

#include "program/cards/postponed.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

constexpr uint64_t kMostPostponedOptions = 4096;
constexpr int kMostFailures = 3;

// Each state holds the whole list, so the cost grows as the square of its length.
constexpr size_t kLongestPostponed = 2000;

// Stands for the item while the options are compared. No model can have it.
constexpr Value kNewItem = Value::of(Type::marker, 10);

// One that has forgotten its order, or may, has fewer states as it is.
bool keeps_order(const Object& object) {
  return object.type == Type::list && object.tag == 0 && !object.extra.is_bound() &&
         object.items.size() < kLongestPostponed;
}

}  // namespace

bool PostponedDraws::is_on() const {
  const Runtime& runtime = machine_.runtime();
  return runtime.guesses.is_bold() && runtime.shortcuts.has(Shortcut::postponing);
}

bool PostponedDraws::branch(const Draw& draw) {
  if (!is_on() || draw.kind == Draw::Kind::decision) return false;
  stepper_.save_run();
  return merge(draw.count, [&](uint64_t option) { machine_.choose(draw, option); });
}

bool PostponedDraws::merge(uint64_t count, const Choose& choose) {
  stepper_.restore_run();
  const Site site = machine_.stack().user_frame().site();
  int64_t& failures = failures_[site];
  if (count < 2 || count > kMostPostponedOptions || failures >= kMostFailures) return false;

  Store& store = machine_.store();
  lists_.clear();
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    if (keeps_order(store.heap_object(index)))
      lists_.emplace_back(index, store.heap_object(index).items.size());
  }
  if (lists_.empty()) return false;

  if (Follower* follower = stepper_.successors().follower) follower->note_hidden_reads();
  const bool is_merged = try_options(count, choose, site);
  failures += is_merged ? -1 : 1;
  if (!is_merged) stepper_.restore_run();
  return is_merged;
}

std::optional<uint32_t> PostponedDraws::grown_list() const {
  for (const auto& [index, size] : lists_) {
    const Object& list = machine_.store().heap_object(index);
    if (keeps_order(list) && list.items.size() == size + 1 && list.items.back().is_constant()) return index;
  }
  return std::nullopt;
}

bool PostponedDraws::try_options(uint64_t count, const Choose& choose, Site site) {
  Store& store = machine_.store();
  Runtime& runtime = machine_.runtime();
  Successors& successors = stepper_.successors();

  std::optional<Arrival> first;
  std::map<uint64_t, Rational> weights;  // by the item's bits
  Rational total;
  for (uint64_t option = 0; option < count; ++option) {
    choose(option);
    const Stop stop = stepper_.run_on(false);
    const std::optional<uint32_t> list =
        stop == Stop::ended || stop == Stop::dropped ? std::nullopt : grown_list();
    if (!list || !runtime.weight.is_rational()) return false;

    weights[std::exchange(store.heap_object(*list).items.back(), kNewItem).bits()] +=
        store.to_rational(runtime.weight);
    total += store.to_rational(runtime.weight);
    const Arrival arrival = {stop, *list, successors.state_now(successors.has_counters()),
                             successors.codec().slots()};
    if (first && arrival != *first) return false;
    first = arrival;
    stepper_.restore_run();
  }

  Values items;
  Values chances;
  for (const auto& [bits, weight] : weights) {
    items.push_back(Value::from_bits(bits));
    chances.push_back(store.rational(weight / total));
  }

  choose(0);
  stepper_.run_on(false);
  if (items.size() > 1) store.heap_object(first->list).items.back() = postpone(runtime, items, chances, site);
  runtime.weight = store.rational(total);
  stepper_.add_edge_at(first->stop);
  return true;
}

}  // namespace statesum
