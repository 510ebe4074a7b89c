#include "questions/answering.h"

#include <fmt/format.h>

#include "lattice/declined.h"
#include "lattice/method.h"
#include "program/compiler/names.h"
#include "program/errors.h"
#include "program/scripts.h"
#include "questions/choose_method.h"
#include "questions/lengths.h"
#include "questions/listed_grids.h"
#include "questions/print_checks.h"
#include "questions/queries.h"
#include "questions/sampling.h"
#include "questions/sequences.h"
#include "questions/simulating.h"
#include "questions/solving.h"

namespace statesum {
namespace {

// Up to here, solving each length afresh costs less than proving that a parameter is one.
constexpr int64_t kShortLength = 1000;
constexpr double kCheapRange = 1500;  // as the sum of its lengths

// A loop cannot count beyond this.
constexpr uint64_t kMostLoopBits = 61;

void expect_outcome(const Instance& instance, const Query& query, const std::string& model) {
  const bool needs_outcome = query.is_share || query.statistic != Query::Statistic::successes;
  if (instance.gives_value() || !needs_outcome) return;

  Failure failure =
      fault(fmt::format("{} returns no value, so `{}` has no outcome to go by", model, query.question),
            instance.definition().span);
  failure.help(
      "`total` gives the weight of the kept runs and `count` their number; or return a value, or name one "
      "with --outcome");
  throw mentions(instance.definition(), "print") ? suggest_outcomes(failure, instance.definition()[1], model)
                                                 : failure;
}

Answer answer_by_strand(const Inquiry& inquiry, Lengths& lengths, const Parameters& setting,
                        const std::string& name, const Integer& length, const Query& query) {
  Strand& strand = lengths.at(length);
  Answer answer = blank_answer(inquiry, strand.instance(), &query);
  answer.parameters = with_parameter(answer.parameters, name, length.get_str());
  if (lengths.sets_defaults()) answer.parameters = inquiry.instance(setting)->parameters();
  solve(strand, strand.instance().store(), query, inquiry.options, answer);
  return answer;
}

std::optional<Answer> answer_by_length(const Inquiry& inquiry, const Parameters& parameters,
                                       const Parameters& candidates, const Query& query) {
  for (const auto& [name, value] : candidates) {
    std::optional<Lengths> lengths = Lengths::attempt(inquiry, parameters, name, query);
    if (lengths && Integer(value) >= lengths->first())
      return answer_by_strand(inquiry, *lengths, parameters, name, Integer(value), query);
  }
  return std::nullopt;
}

// The parameters that are integers of at least this size.
Parameters large_parameters(const Instance& instance, const Integer& least) {
  Parameters large = instance.parameters();
  std::erase_if(large, [&](const auto& parameter) {
    return parameter.second.find_first_not_of("0123456789") != std::string::npos ||
           Integer(parameter.second) < least;
  });
  return large;
}

// It has no method if the nested lists cannot be swept after all. The model is then run as it is written.
ChosenMethod sweep_list_grid(const Inquiry& inquiry, const Parameters& parameters, const Query* query) {
  Settings settings = inquiry.settings(parameters);
  settings.draws_lists_as_grid = true;
  ChosenMethod chosen = {std::make_unique<Instance>(inquiry.file, settings, inquiry.budget)};
  try {
    if (lattice::may_apply(*chosen.instance, query))
      chosen.method = lattice::make_method(*chosen.instance, query, false);
  } catch (const lattice::Declined&) {
    return {};
  }
  chosen.is_swept = true;
  return chosen;
}

Answer answer_by_best_route(const Inquiry& inquiry, const Parameters& parameters, const Query* query) {
  const InstanceFactory make_instance = [&] { return inquiry.instance(parameters); };
  std::unique_ptr<Instance> instance = make_instance();
  Answer answer = blank_answer(inquiry, *instance, query);

  const Parameters huge =
      query != nullptr ? large_parameters(*instance, Integer(1) << kMostLoopBits) : Parameters();
  if (auto found = huge.empty() ? std::nullopt : answer_by_length(inquiry, parameters, huge, *query))
    return *found;

  const Parameters large = query != nullptr ? large_parameters(*instance, kShortLength) : Parameters();
  const bool has_list_grid = instance->has_list_grid() && !lattice::may_apply(*instance, query);
  ChosenMethod chosen = has_list_grid ? sweep_list_grid(inquiry, parameters, query) : ChosenMethod();
  if (!chosen.method) chosen = choose_method(std::move(instance), make_instance, query, !large.empty());
  if (!chosen.method) {
    if (std::optional<Answer> found = answer_by_length(inquiry, parameters, large, *query)) return *found;
    chosen = choose_method(make_instance(), make_instance, query, false);
  }

  if (query != nullptr && query->wants_cells && !chosen.is_swept)
    list_grids_instead(inquiry, parameters, *query, chosen);

  if (inquiry.other_route != nullptr) *inquiry.other_route = chosen.method->route();

  if (query == nullptr) {
    answer.sections = sections_of(chosen.method->explain(inquiry.options.table));
    if (!chosen.obstacle.empty()) answer.sections.push_back({"In the way", {chosen.obstacle}});
    return answer;
  }

  try {
    if (query->wants_samples) {
      draw_samples(*chosen.method, inquiry.options, inquiry.budget, answer);
    } else {
      solve(*chosen.method, chosen.instance->store(), *query, inquiry.options, answer);
    }
  } catch (Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) failure.note(chosen.obstacle);
    throw;
  }
  if (inquiry.options.policy) answer.sections = sections_of(chosen.method->policy());
  return answer;
}

Answer answer_query(const Inquiry& inquiry, const Parameters& parameters, const Query* query) {
  return answer_and_check_prints(
      inquiry, [&](const Inquiry& each) { return answer_by_best_route(each, parameters, query); });
}

}  // namespace

std::vector<Section> sections_of(std::vector<Passage> passages) {
  std::vector<Section> sections;
  sections.reserve(passages.size());
  for (Passage& passage : passages)
    sections.push_back({std::move(passage.title), std::move(passage.lines), std::move(passage.table)});
  return sections;
}

Answer blank_answer(const Inquiry& inquiry, const Instance& instance, const Query* query) {
  if (query != nullptr) expect_outcome(instance, *query, inquiry.file.name());
  return {.question = inquiry.question, .model = inquiry.file.name(), .parameters = instance.parameters()};
}

Answer answer_once(const Inquiry& inquiry, const Parameters& parameters) {
  if (inquiry.options.simulate) return simulate(inquiry, parameters);
  if (inquiry.question == Question::explain) return answer_query(inquiry, parameters, nullptr);
  if (inquiry.question == Question::recurrence) return find_recurrence(inquiry, parameters);
  if (inquiry.question == Question::growth) return find_growth(inquiry, parameters);

  Query query = make_query(inquiry.question, inquiry.options);
  query.takes_other_route = inquiry.other_route != nullptr;
  try {
    return answer_query(inquiry, parameters, &query);
  } catch (const UncountableRuns&) {
    // An extreme is still worth having without the number of runs that reach it.
    if (query.statistic != Query::Statistic::extreme) throw;
    query.measure = Measure::chance;
    return answer_query(inquiry, parameters, &query);
  }
}

void answer_range(const Inquiry& inquiry, const Parameters& parameters, const Model::Range& range,
                  Verifier& verifier, const std::function<Answer(const Parameters&)>& answer_alone,
                  const std::function<void(const Answer&)>& on_answer) {
  const Query query = make_query(inquiry.question, inquiry.options);
  const auto count = static_cast<double>(range.count);
  const bool is_long =
      range.step > 0 && count > 2 && count * (range.first + count * range.step / 2) > kCheapRange;

  // The first answers come at once, and show whether the model works at all.
  constexpr int64_t kSolvedAlone = 12;
  std::optional<Lengths> lengths;
  bool has_tried = !is_long;

  for (int64_t index = 0; index < range.count; ++index) {
    inquiry.budget.poll();
    const Integer value = range.first + Integer(index) * range.step;
    if (value >= kSolvedAlone && !std::exchange(has_tried, true))
      lengths = Lengths::attempt(inquiry, parameters, range.name, query);

    const Parameters setting = with_parameter(parameters, range.name, value.get_str());
    if (!lengths || value < lengths->first()) {
      on_answer(answer_alone(setting));
      continue;
    }

    Answer answer = answer_by_strand(inquiry, *lengths, setting, range.name, value, query);
    if (inquiry.options.verify) verifier.verify(inquiry, setting, answer);
    on_answer(answer);
  }
}

}  // namespace statesum
