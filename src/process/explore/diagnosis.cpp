#include "process/explore/diagnosis.h"

#include <fmt/format.h>
#include <ranges>
#include "base/collections.h"
#include "base/text.h"

namespace statesum {
namespace {

constexpr double kSecondsForCensus = 0.1;
constexpr uint64_t kManyStates = 1000;
constexpr uint64_t kManyOptions = 1000;
constexpr uint64_t kManyCalls = 20;
constexpr uint64_t kManyPasses = 1000;

bool is_number(const VariableCensus::Entry& entry) {
  return entry.type == Type::integer || entry.type == Type::big_integer || entry.type == Type::fraction ||
         entry.is_counter;
}

std::string advice_on(const VariableCensus::Entry& entry) {
  if (!entry.description.advice.empty()) return std::string(entry.description.advice);
  if (entry.is_multiset || entry.type == Type::set || entry.type == Type::dict) {
    return fmt::format(
        "in place of all of `{}`, keep only what the rest of the run asks of it, such as a count",
        entry.name);
  }
  if (entry.is_nameless)
    return "draw those values one at a time in a loop, and keep only what the rest of the run asks of them";
  if (entry.type == Type::string)
    return fmt::format("keep only those letters of `{}` that the rest of the run reads", entry.name);
  if (entry.type == Type::list || entry.type == Type::tuple || entry.type == Type::deque ||
      entry.type == Type::array) {
    return fmt::format(
        "`{}` is kept item by item: use each item as it is drawn and keep only the result, or keep the items "
        "sorted if their order does not matter",
        entry.name);
  }
  if (is_number(entry)) {
    return fmt::format(
        "let `{}` take fewer values: cap it, round it, or keep only the remainder or difference that matters",
        entry.name);
  }
  return fmt::format("keep only those parts of `{}` that the rest of the run depends on", entry.name);
}

std::string signature_of(const Store& store, const Code& code) {
  const auto names =
      mapped(code.parameters, [&](const Parameter& each) { return std::string(store.text(each.name)); });
  return fmt::format("{}({})", code.name, joined(names, ", "));
}

}  // namespace

std::string growth_in_words(const Growth& growth) {
  const std::optional<double> factor = growth.factor();
  if (!factor) return "";
  const std::string_view step = growth.step() == Growth::Step::pass ? "pass of the loop" : "draw";
  if (growth.is_exponential())
    return fmt::format("the states grow exponentially: {:.3g} times as many with each {}", *factor, step);
  return fmt::format("the states grow by {:.2g}% with each {}", 100 * (*factor - 1), step);
}

Diagnosis::Diagnosis(Machine& machine, ProcessSource& source, const Explorer& explorer,
                     const Summaries& summaries)
    : program_(machine.program()), source_(source), explorer_(explorer), summaries_(summaries) {
  const Budget::Overtime overtime(machine.store().budget());
  try {
    census_ = take_census(source, machine, explorer.sample(), kSecondsForCensus);
  } catch (const Failure& failure) {
    // A state may be too large to load once more.
    if (failure.kind() != Failure::Kind::memory) throw;
  }
  std::erase_if(census_.variables, [](const VariableCensus::Entry& entry) { return entry.values == 1; });
}

std::string Diagnosis::warning() const {
  std::string text = growth_in_words(explorer_.growth());
  if (const Span place = census_.busiest_place) text += fmt::format(", now at line {}", place.line());
  text += fmt::format("; there are {} so far", with_commas(explorer_.states_found()));
  return census_.variables.empty() ? text : fmt::format("{}, and {}", text, largest_variables());
}

std::string Diagnosis::cause() const {
  if (const Code* helper = summaries_.unsolved()) {
    return fmt::format("the helper `{}` is solved anew for each tuple of arguments, and {} were done",
                       signature_of(program_.store(), *helper),
                       with_commas(summaries_.counts()[helper->name]));
  }
  if (is_draw_at_fault()) {
    const auto [options, site] = source_.widest_draw();
    const Span draw = program_.span_of(site);
    return fmt::format("`{}` at line {} has {} options, which are followed one by one",
                       shortened(draw.text(), 48), draw.line(), with_commas(options));
  }
  if (are_outcomes_at_fault()) return "most of the states are different outcomes";
  if (has_few_states() && !explorer_.is_finished())
    return "few states were found, so the cost lies in the code that runs between two draws";
  return "";
}

void Diagnosis::describe(Failure& failure) const {
  failure.at(place_at_fault());
  failure.note(cause());

  const std::string states = with_commas(explorer_.states_found());
  if (explorer_.is_finished()) {
    failure.note(fmt::format("all {} states were found, but not yet summed", states));
  } else if (!has_few_states()) {
    failure.note(fmt::format("{} states were found, and more were coming", states));
    failure.note(growth_in_words(explorer_.growth()));
  }
  if (source_.longest_clock() >= kManyPasses && source_.longest_clock() != kEndlessPasses)
    failure.note(fmt::format("the longest loop has {} passes", with_commas(source_.longest_clock())));
  failure.note(largest_variables());
}

std::string Diagnosis::advice(const Query* query) const {
  const bool lists_chances = query != nullptr && query->statistic == Query::Statistic::distribution &&
                             query->measure == Measure::chance;
  const bool is_total_largest = !census_.variables.empty() && is_number(census_.variables[0]);
  if (lists_chances && is_total_largest && source_.longest_clock() >= kManyPasses)
    return "if the outcome is an estimate from many trials, ask for its `mean`, which costs as much as one "
           "trial";

  if (is_draw_at_fault())
    return "draw from fewer values, or draw only which of the cases that matter comes up";
  if (const Code* helper = summaries_.unsolved();
      helper != nullptr && summaries_.counts()[helper->name] >= kManyCalls)
    return fmt::format("let `{}` take fewer different arguments", helper->name);
  if (are_outcomes_at_fault()) return "return a coarser outcome, or name one with --outcome";
  return has_few_states() ? "" : advice_on_variables();
}

bool Diagnosis::has_few_states() const {
  return explorer_.states_found() < kManyStates;
}

// The states from one draw are numbered only when all its options have been followed.
bool Diagnosis::is_draw_at_fault() const {
  const auto [options, site] = source_.widest_draw();
  return options >= kManyOptions && options >= explorer_.states_found() / kManyOptions &&
         program_.span_of(site);
}

bool Diagnosis::are_outcomes_at_fault() const {
  return !has_few_states() && census_.ends > census_.sampled;
}

Span Diagnosis::place_at_fault() const {
  if (is_draw_at_fault()) return program_.span_of(source_.widest_draw().site);
  if (explorer_.is_finished() && source_.longest_clock() >= kManyPasses && source_.clocks().size() == 1)
    return program_.span_of(*source_.clocks().begin());
  return census_.busiest_place || summaries_.unsolved() == nullptr ? census_.busiest_place
                                                                   : summaries_.unsolved()->span;
}

std::string Diagnosis::largest_variables() const {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> named;
  for (const VariableCensus::Entry& entry : census_.variables | std::views::take(kMostNamed))
    named.push_back(fmt::format("`{}` ({})", entry.name, with_commas(entry.values)));
  if (named.empty()) return "";

  const size_t others = census_.variables.size() - named.size();
  return fmt::format("the variables that take the most values, in a sample of {} states, are {}{}",
                     with_commas(census_.sampled), joined(named, ", "),
                     others > 0 ? fmt::format(" and {} more", others) : "");
}

std::string Diagnosis::advice_on_variables() const {
  constexpr uint64_t kFewValues = 12;
  constexpr size_t kManyVariables = 4;
  auto largest = std::ranges::find(census_.variables, false, &VariableCensus::Entry::is_loop_progress);
  if (largest == census_.variables.end()) return "";

  // Whether `2 * x` or `x` has the more values depends on the moment at which the exploration was stopped.
  const auto variable = std::find_if(
      largest, census_.variables.end(),
      [](const VariableCensus::Entry& entry) { return !entry.is_loop_progress && !entry.is_partial; });
  if (variable != census_.variables.end() && 4 * variable->values >= largest->values) largest = variable;

  if (largest->values <= kFewValues && census_.variables.size() >= kManyVariables) {
    return "the states are combinations of many variables: draw each just before it is needed, since it is "
           "forgotten after its last use";
  }
  return advice_on(*largest);
}

}  // namespace statesum
