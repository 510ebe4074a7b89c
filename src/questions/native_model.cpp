// The public interface for models that are C++ types.
#include <fmt/format.h>
#include <statesum/native.h>

#include "native/method.h"
#include "questions/answers/boundary.h"
#include "questions/answers/queries.h"
#include "questions/answers/sampling.h"
#include "questions/answers/solving.h"
#include "questions/checks/verifying.h"
#include "questions/routes/heading.h"

namespace statesum::detail {
namespace {

void expect_native_question(Question question, const Options& options) {
  const auto refuse = [](bool is_asked, std::string_view what) {
    if (is_asked) throw fault(fmt::format("{} needs a model in Python, and this one is a C++ type", what));
  };
  refuse(question == Question::marginals || question == Question::recurrence || question == Question::growth,
         fmt::format("`{}`", name_of(question)));
  refuse(!options.outcome.empty(), "another outcome");
  refuse(options.goal != Options::Goal::none, "a goal");
  refuse(!options.checkpoint.empty(), "a checkpoint");
  refuse(options.simulate, "a simulation");
  refuse(options.table, "a table");
}

Answer answer_natively(ErasedModel& model, Question question, const Options& options, Budget& budget,
                       std::string* other_route) {
  Query query = make_query(question, options);
  query.takes_other_route = other_route != nullptr;
  if (question == Question::explain) query = {.statistic = Query::Statistic::moments};

  Store store(budget);
  const std::unique_ptr<Method> method = native::make_method(model, query, store);
  if (other_route != nullptr) *other_route = method->route();

  Answer answer = {.question = question, .model = "native"};
  if (question == Question::explain) {
    answer.sections = sections_of(method->explain(false));
  } else if (question == Question::sample) {
    draw_samples(*method, options, budget, answer);
  } else {
    solve(*method, store, query, options, answer);
  }
  return answer;
}

}  // namespace

Answer ask(ErasedModel& model, Question question, const Options& options) {
  return guarded([&] {
    expect_native_question(question, options);
    check_options(question, options);
    Budget budget(limits_of(options));
    Answer answer = answer_natively(model, question, options, budget, nullptr);
    if (!options.verify) return answer;

    const Options second = second_options(options, answer);
    std::string route;
    const Answer other = answer_natively(model, question, second, budget, &route);
    expect_agreement(answer, other, second, route);
    return answer;
  });
}

}  // namespace statesum::detail
