#include "questions/ranges.h"

#include "base/scoped.h"
#include "questions/answers/queries.h"
#include "questions/answers/solving.h"
#include "questions/routes/heading.h"
#include "questions/routes/lengths.h"

namespace statesum {
namespace {

// Up to here, solving each length afresh costs less than proving that a parameter is one.
constexpr double kCheapRange = 1500;  // as the sum of its lengths

// A length that is solved alone costs at least as much as this many edges of diagrams.
constexpr double kEdgesPerTerm = 100'000;
constexpr double kEdgesPerSecond = 1e7;

// The proof may cost what the terms that are left would. It is tried again once they look far costlier.
class Allowance {
 public:
  explicit Allowance(const Budget& budget) : budget_(budget) {}

  // Called before each term. Nothing unless it is time for an attempt.
  std::optional<uint64_t> edges_for(int64_t terms) {
    constexpr double kGrowth = 8;
    constexpr double kMostEdges = 1e18;
    const double seconds = budget_.seconds_spent() - began_;
    const bool has_pace = last_ > 0 && budget_.checkpoint() == nullptr && budget_.communicator() == nullptr;
    const double edges =
        static_cast<double>(terms) * std::max(kEdgesPerTerm, has_pace ? seconds * kEdgesPerSecond : 0);
    if (edges < kGrowth * last_) return std::nullopt;
    last_ = edges;
    return static_cast<uint64_t>(std::min(edges, kMostEdges));
  }

  void begin_term() { began_ = budget_.seconds_spent(); }

 private:
  const Budget& budget_;
  double began_ = 0;
  double last_ = 0;
};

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
  Allowance allowance(inquiry.budget);

  for (int64_t index = 0; index < range.count; ++index) {
    inquiry.budget.poll();
    const Integer value = gmp_word(range.first) + Integer(gmp_word(index)) * gmp_word(range.step);
    if (is_long && !lengths && value >= gmp_word(kSolvedAlone)) {
      if (const std::optional<uint64_t> edges = allowance.edges_for(range.count - index))
        lengths = Lengths::attempt(inquiry, parameters, range.name, query, *edges);
      allowance.begin_term();
    }

    const Parameters setting = with_parameter(parameters, range.name, value.get_str());
    if (!lengths || value < gmp_word(lengths->first())) {
      const Scoped alone(inquiry.has_tried_lengths, is_long);
      on_answer(answer_alone(setting));
      continue;
    }

    Answer answer = answer_by_progression(inquiry, *lengths, setting, range.name, value, query);
    if (inquiry.options.verify) verifier.verify(inquiry, setting, answer);
    on_answer(answer);
  }
}

}  // namespace statesum
