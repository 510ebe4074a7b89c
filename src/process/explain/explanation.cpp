#include "process/explain/explanation.h"

#include <cmath>

#include <fmt/format.h>

#include <cctype>
#include "base/text.h"
#include "engine/components.h"
#include "process/endless/pumping.h"
#include "process/explain/state_tables.h"
#include "process/explore/diagnosis.h"
#include "process/explore/variables.h"
#include "process/sums/divisors.h"
#include "process/sums/staged_sums.h"
#include "process/tables/table_route.h"

namespace statesum {
namespace {

constexpr uint64_t kMostExplored = 1 << 19;
constexpr double kMostSecondsExploring = 2;
constexpr double kMostSecondsCounting = 1;
constexpr double kMostSecondsPlanning = 0.5;

// Rough costs, measured on the benchmarks: summing an edge once, and one pass over an edge of a clock, in
// floats.
constexpr double kSecondsPerEdge = 3e-8;
constexpr double kSecondsPerClockEdge = 1e-9;
constexpr double kBytesPerState = 70;
constexpr double kBytesPerEdge = 8;

std::string at_line(Program& program, Site site) {
  const Span span = program.span_of(site);
  return fmt::format("`{}` at line {}", shortened(span.text(), 48), span.line());
}

std::string time_in_words(double seconds) {
  if (seconds < 0.1) return "under 0.1 s";
  return seconds < 120 ? fmt::format("about {:.1f} s", seconds)
                       : fmt::format("about {:.0f} minutes", seconds / 60);
}

// The variables of all stages, each with the most values that it has in any.
std::vector<VariableCensus::Entry> all_variables(Exploration& exploration, double seconds, bool& is_sampled) {
  const size_t table_count = exploration.explorer().table_count();
  std::vector<VariableCensus::Entry> variables;
  for (size_t stage = 0; stage < table_count; ++stage) {
    const StateTable& table = exploration.explorer().table(stage);
    const VariableCensus census =
        take_census(exploration.source(), exploration.instance().machine(), table.sample(kSampledStates),
                    seconds / static_cast<double>(table_count));
    is_sampled |= census.sampled + census.ends < table.size();
    for (const VariableCensus::Entry& entry : census.variables) {
      const auto known = std::ranges::find(variables, entry.name, &VariableCensus::Entry::name);
      if (known == variables.end()) {
        variables.push_back(entry);
      } else {
        *known = {entry.name, std::max(known->values, entry.values), known->is_counter || entry.is_counter,
                  known->is_multiset || entry.is_multiset,
                  entry.description.kept_as.empty() ? known->description : entry.description};
      }
    }
  }
  std::ranges::stable_sort(variables, std::greater(), &VariableCensus::Entry::values);
  return variables;
}

Passage describe_state(const std::vector<VariableCensus::Entry>& variables, bool is_sampled) {
  Passage passage = {"State",
                     {"Runs merge when they are at the same draw and agree on:"},
                     {{"variable", "values", "kept as"}}};
  for (const VariableCensus::Entry& entry : variables) {
    if (entry.values == 1) continue;
    const std::string_view form = !entry.description.kept_as.empty() ? entry.description.kept_as
                                  : entry.is_multiset                ? "a multiset"
                                  : entry.is_counter
                                      ? "a counter, past the constants that it is compared with"
                                      : "its value";
    passage.table.push_back(
        {entry.name, (is_sampled ? "at least " : "") + with_commas(entry.values), std::string(form)});
  }
  if (passage.table.size() == 1) passage = {"State", {"Runs merge whenever they are at the same draw."}};
  return passage;
}

Passage describe_method(Exploration& exploration, const std::vector<VariableCensus::Entry>& variables) {
  Program& program = exploration.instance().program();
  Passage passage = {
      "Method",
      {"A process: every run is followed from draw to draw, and runs in the same state are merged."}};
  std::vector<std::string>& lines = passage.lines;

  for (const Site site : exploration.source().clocks()) {
    lines.push_back(
        fmt::format("The loop over {} is a clock: one pass is worked out once, and applied again and again.",
                    at_line(program, site)));
  }
  for (const VariableCensus::Entry& entry : variables) {
    if (entry.is_counter && entry.values == 1) {
      lines.push_back(fmt::format(
          "`{}` is a counter: it rides on the steps, and only `dist`, `max` and `min` need its values.",
          entry.name));
    }
  }
  for (const Site site : exploration.source().windows()) {
    lines.push_back(fmt::format("{} leads to an interval of states, which is summed as a window.",
                                at_line(program, site)));
  }
  for (const auto& [name, count] : exploration.summaries().counts()) {
    lines.push_back(
        fmt::format("`{}` is solved once for each tuple of arguments ({}).", name, with_commas(count)));
  }
  for (const Site site : exploration.source().decisions().sites)
    lines.push_back(fmt::format("The player picks at {}.", at_line(program, site)));
  return passage;
}

Passage describe_size(Exploration& exploration, double seconds_exploring) {
  double edges = 0;
  double seconds = seconds_exploring;
  size_t largest_cycle = 0;
  for (const Stage* stage : stages_of(exploration)) {
    const auto count = static_cast<double>(stage->graph.edge_count());
    edges += count;
    seconds += count * kSecondsPerEdge;
    if (stage->is_clock() && !stage->is_endless()) {
      seconds += count * kSecondsPerClockEdge * static_cast<double>(stage->most_passes());
      continue;
    }

    const Components components(stage->graph, exploration.store().budget());
    for (uint32_t i = 0; i < components.size(); ++i)
      largest_cycle = std::max(largest_cycle, components.nodes(i).size());
  }

  // Elimination on a cycle that is laid out like a plane takes n^1.5 steps, and n log n entries.
  const auto cycle = static_cast<double>(largest_cycle);
  const uint64_t states = exploration.explorer().states_found();
  const double bytes = kBytesPerState * static_cast<double>(states) + kBytesPerEdge * edges +
                       100 * cycle * std::log2(cycle + 1);
  seconds += std::pow(cycle, 1.5) * kSecondsPerEdge;

  Passage passage = {"Size",
                     {fmt::format("{} states and {} transitions.", with_commas(states),
                                  with_commas(static_cast<uint64_t>(edges)))}};
  if (largest_cycle > 1)
    passage.lines.push_back(fmt::format("The largest cycle has {} states, and is solved by elimination.",
                                        with_commas(largest_cycle)));
  passage.lines.push_back(fmt::format(
      "Expect about {} of memory and {} with --float or --mod. Exact answers take longer as they grow.",
      size_in_words(std::max(bytes, 1e6)), time_in_words(seconds)));
  return passage;
}

// How far a short exploration has come.
struct Survey {
  bool is_complete = false;
  std::optional<std::string> growing;  // the variables that are proved to have no bound
  double seconds = 0;
  double bytes = 0;
};

Survey survey_states(Exploration& exploration) {
  Budget& budget = exploration.store().budget();
  const double start = budget.seconds_spent();
  const auto memory_at_start = static_cast<double>(budget.memory_left());
  const Scoped deadline = budget.ending_in(std::min(kMostSecondsExploring, budget.seconds_left() / 2));

  Survey survey;
  try {
    survey.is_complete = exploration.explore(kMostExplored / 256);
    if (!survey.is_complete) survey.growing = prove_endless(exploration);
    if (!survey.is_complete && !survey.growing) survey.is_complete = exploration.explore(kMostExplored);
  } catch (const Failure& failure) {
    if (!failure.is_time_or_memory() || !exploration.has_begun()) throw;
  }
  survey.seconds = budget.seconds_spent() - start;
  survey.bytes = memory_at_start - static_cast<double>(budget.memory_left());
  return survey;
}

std::string sentence(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text + ".";
}

std::string short_time_in_words(double seconds) {
  if (seconds >= 0.1) return fmt::format("{:.1f} s", seconds);
  if (seconds >= 1e-4) return fmt::format("{:.3g} ms", seconds * 1e3);
  return fmt::format("{:.3g} microseconds", seconds * 1e6);
}

Passage describe_unfinished(Exploration& exploration, const Survey& survey) {
  if (survey.growing) {
    return {"Size",
            {fmt::format("The states have no end: {} can grow without bound.", *survey.growing),
             "Answers come as bounds that allow for the states left out."}};
  }

  const uint64_t found = exploration.explorer().states_found();
  Passage passage = {
      "Size", {fmt::format("More than {} states: `explain` stopped looking there.", with_commas(found))}};
  const std::string growth = growth_in_words(exploration.explorer().growth());
  if (!growth.empty()) passage.lines.push_back(sentence(growth));

  const auto states = static_cast<double>(found);
  passage.lines.push_back(fmt::format("Each state took about {} to find, and {} of memory.",
                                      short_time_in_words(survey.seconds / states),
                                      size_in_words(std::max(survey.bytes / states, kBytesPerState))));

  const Diagnosis diagnosis(exploration.instance().machine(), exploration.source(), exploration.explorer(),
                            exploration.summaries());
  for (const std::string& cause : {diagnosis.cause(), diagnosis.advice(nullptr)}) {
    if (!cause.empty()) passage.lines.push_back(sentence(cause));
  }
  return passage;
}

std::optional<Passage> describe_table(Exploration& exploration, const Survey& survey) {
  constexpr uint64_t kFewStates = 10'000;
  if (survey.is_complete && exploration.explorer().states_found() < kFewStates) return std::nullopt;

  Budget& budget = exploration.store().budget();
  try {
    const Scoped deadline = budget.ending_in(std::min(kMostSecondsPlanning, budget.seconds_left() / 3));
    return tables::TableRoute::explain(exploration);
  } catch (const Failure& failure) {
    if (!failure.is_time_or_memory()) throw;
    return std::nullopt;
  }
}

}  // namespace

std::vector<Passage> explain_process(Experiment& instance, bool with_table) {
  Budget& budget = instance.store().budget();
  if (with_table) instance.machine().runtime().mode.shortest_clock = 1;

  Exploration exploration(instance, nullptr, Measure::chance, true);
  exploration.measure_divisors_by(measure_divisor);
  const Survey survey = survey_states(exploration);

  // The survey may have used up the memory, and what is left to do is bounded.
  const double seconds_counting = std::min(kMostSecondsCounting, budget.seconds_left() / 3);
  std::optional<Budget::Overtime> overtime;
  if (!survey.is_complete) overtime.emplace(budget);
  bool is_sampled = !survey.is_complete;
  const std::vector<VariableCensus::Entry> variables =
      all_variables(exploration, seconds_counting, is_sampled);
  std::vector<Passage> passages = {describe_method(exploration, variables),
                                   describe_state(variables, is_sampled),
                                   survey.is_complete ? describe_size(exploration, survey.seconds)
                                                      : describe_unfinished(exploration, survey)};
  if (with_table)
    std::ranges::move(tabulate_states(exploration, survey.is_complete), std::back_inserter(passages));

  overtime.reset();
  if (std::optional<Passage> table = survey.growing ? std::nullopt : describe_table(exploration, survey))
    passages.push_back(std::move(*table));
  return passages;
}

}  // namespace statesum
