#include "questions/routes/answering.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "lattice/plain_draws.h"
#include "program/analysis/names.h"
#include "program/bytecode/listing.h"
#include "questions/answers/policies.h"
#include "questions/answers/queries.h"
#include "questions/answers/sampling.h"
#include "questions/answers/solving.h"
#include "questions/routes/heading.h"
#include "questions/routes/print_checks.h"
#include "questions/routes/racing.h"
#include "questions/routes/routes.h"
#include "questions/routes/sequences.h"
#include "questions/routes/simulating.h"

namespace statesum {
namespace {

// Each function that has been run, as it stands after the optimizer.
std::vector<Passage> list_bytecode(const Program& program) {
  return mapped(program.functions_run(), [&](const Code* code) {
    return Passage{
        "Bytecode of " + code->name, {}, listing_of(*code, program.store(), program.global_names())};
  });
}

void explain(const Inquiry& inquiry, const ChosenRoute& chosen, Answer& answer) {
  std::vector<Passage> passages = chosen.method->explain(inquiry.options.table);
  if (!chosen.obstacle.empty()) passages.push_back({"In the way", {chosen.obstacle}});
  if (inquiry.options.bytecode)
    std::ranges::move(list_bytecode(chosen.instance->program()), std::back_inserter(passages));
  answer.sections = sections_of(std::move(passages));
}

void sum_runs(const Inquiry& inquiry, const ChosenRoute& chosen, const Query& query, Answer& answer) {
  try {
    if (query.wants_samples) {
      draw_samples(*chosen.method, inquiry.options, inquiry.budget, answer);
    } else {
      solve(*chosen.method, chosen.instance->store(), query, inquiry.options, answer);
    }
  } catch (Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) failure.note(chosen.obstacle);
    throw;
  }
  if (inquiry.options.policy)
    present_policy(chosen.method->policy(), inquiry.options, inquiry.budget, answer);
}

Answer answer_by_best_route(const Inquiry& inquiry, const Parameters& parameters, const Query* query) {
  std::unique_ptr<Instance> instance = inquiry.instance(parameters);
  Answer answer = blank_answer(inquiry, *instance, query);
  ChosenRoute chosen = choose_route(inquiry, parameters, query, std::move(instance));

  const Answering answering = [query](const Inquiry& own, const ChosenRoute& route, Answer& found) {
    if (query == nullptr) return explain(own, route, found);
    sum_runs(own, route, *query, found);
    if (own.other_route != nullptr) *own.other_route = route.method->route();
  };
  if (chosen.is_machine && lattice::may_trace(inquiry.shortcuts(), query))
    return race(inquiry, parameters, query, std::move(chosen), std::move(answer), answering);
  answering(inquiry, chosen, answer);
  return answer;
}

Answer answer_query(const Inquiry& inquiry, const Parameters& parameters, const Query* query) {
  return answer_and_check_prints(
      inquiry, [&](const Inquiry& each) { return answer_by_best_route(each, parameters, query); });
}

// The work that a model needs before it has states or rules cannot be sampled, so the explanation is where
// that was stopped. A timeout gives it longer.
Answer explain_in_time(const Inquiry& inquiry, const Parameters& parameters) {
  constexpr double kUsualSeconds = 5;
  constexpr double kShareOfTimeout = 0.8;
  Budget& budget = inquiry.budget;
  try {
    const Scoped deadline =
        budget.ending_in(inquiry.options.timeout ? kShareOfTimeout * budget.seconds_left() : kUsualSeconds);
    return answer_query(inquiry, parameters, nullptr);
  } catch (const Failure& failure) {
    if (!failure.is_time_or_memory() && failure.kind() != Failure::Kind::size) throw;

    const int line = failure.position().line;
    Section section = {"In the way",
                       {failure.message() + (line > 0 ? fmt::format(", at line {}", line) : "")}};
    std::ranges::copy(failure.notes(), std::back_inserter(section.lines));
    return {.question = inquiry.question,
            .model = inquiry.file.name(),
            .parameters = parameters,
            .sections = {section}};
  }
}

}  // namespace

Answer answer_once(const Inquiry& inquiry, const Parameters& parameters) {
  if (inquiry.options.simulate) return simulate(inquiry, parameters);
  if (inquiry.question == Question::explain) return explain_in_time(inquiry, parameters);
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

}  // namespace statesum
