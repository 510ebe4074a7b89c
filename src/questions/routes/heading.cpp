#include "questions/routes/heading.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "program/analysis/names.h"
#include "program/model/scripts.h"

namespace statesum {
namespace {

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

}  // namespace

Answer blank_answer(const Inquiry& inquiry, const Instance& instance, const Query* query) {
  if (query != nullptr) expect_outcome(instance, *query, inquiry.file.name());
  Answer answer = {
      .question = inquiry.question, .model = inquiry.file.name(), .parameters = instance.parameters()};
  if (!inquiry.file.advice_to_run().empty())
    answer.notes.push_back(
        fmt::format("this is about one call of {}; {}", answer.model, inquiry.file.advice_to_run()));
  return answer;
}

std::vector<Section> sections_of(std::vector<Passage> passages) {
  return mapped(passages, [](Passage& passage) {
    return Section{std::move(passage.title), std::move(passage.lines), std::move(passage.table)};
  });
}

}  // namespace statesum
