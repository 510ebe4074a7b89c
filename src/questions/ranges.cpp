#include "questions/ranges.h"

#include "questions/answers/queries.h"
#include "questions/answers/solving.h"
#include "questions/routes/heading.h"
#include "questions/routes/lengths.h"

namespace statesum {
namespace {

// Up to here, solving each length afresh costs less than proving that a parameter is one.
constexpr double kCheapRange = 1500;  // as the sum of its lengths

Answer answer_by_progression(const Inquiry& inquiry, Lengths& lengths, const Parameters& setting,
                             const std::string& name, const Integer& length, const Query& query) {
  Progression& progression = lengths.at(length);
  Answer answer = blank_answer(inquiry, progression.instance(), &query);
  answer.parameters = with_parameter(answer.parameters, name, length.get_str());
  if (lengths.sets_defaults()) answer.parameters = inquiry.instance(setting)->parameters();
  solve(progression, progression.instance().store(), query, inquiry.options, answer);
  return answer;
}

}  // namespace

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
    const Integer value = gmp_word(range.first) + Integer(gmp_word(index)) * gmp_word(range.step);
    if (value >= gmp_word(kSolvedAlone) && !std::exchange(has_tried, true))
      lengths = Lengths::attempt(inquiry, parameters, range.name, query);

    const Parameters setting = with_parameter(parameters, range.name, value.get_str());
    if (!lengths || value < gmp_word(lengths->first())) {
      on_answer(answer_alone(setting));
      continue;
    }

    Answer answer = answer_by_progression(inquiry, *lengths, setting, range.name, value, query);
    if (inquiry.options.verify) verifier.verify(inquiry, setting, answer);
    on_answer(answer);
  }
}

}  // namespace statesum
