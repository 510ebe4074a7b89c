#include "questions/routes/sequences.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/scoped.h"
#include "base/text.h"
#include "numbers/polynomial.h"
#include "questions/answers/presenting.h"
#include "questions/answers/queries.h"
#include "questions/routes/heading.h"
#include "questions/routes/lengths.h"
#include "questions/routes/routes.h"
#include "sequence/growth.h"
#include "sequence/recurrence.h"

namespace statesum {
namespace {

using sequence::Annihilator;
using sequence::SequenceTerms;

std::vector<std::string> as_text(const SequenceTerms& numbers) {
  return mapped(numbers, [](const Quantity& number) { return number.exact().get_str(); });
}

// The answers a(1), a(2)... to one question.
class AnswerSequence {
 public:
  AnswerSequence(const Inquiry& inquiry, const Parameters& parameters)
      : inquiry_(inquiry),
        parameters_(parameters),
        name_(inquiry.options.length),
        query_(make_query(inquiry.options.of, inquiry.options)),
        heading_(make_heading()),
        lengths_(inquiry, parameters, name_, query_) {}

  const Answer& heading() const { return heading_; }
  int64_t first_regular() const { return lengths_.first(); }
  size_t order_bound() const { return order_bound_; }
  size_t terms_checked() const { return regular_terms_.size(); }

  // It holds from the first regular length on.
  Annihilator least_annihilator() {
    try {
      // With p progressions, a polynomial in x^p for each of them annihilates the whole.
      for (const auto& progression : lengths_.progressions())
        order_bound_ += lengths_.progressions().size() * progression->order_bound();
      while (regular_terms_.size() < std::max<size_t>(2 * order_bound_, 1)) {
        const int64_t length = first_regular() + std::ssize(regular_terms_);
        regular_terms_.push_back(term_of(lengths_.at(gmp_word(length)), length));
      }
    } catch (const NeedsBounds& need) {
      throw fault(fmt::format("there is no exact recurrence, since {}", need.reason));
    }
    return sequence::least_annihilator(regular_terms_, order_bound_, inquiry_.budget).value();
  }

  // After `least_annihilator`.
  SequenceTerms all_terms() const {
    SequenceTerms terms;
    for (int64_t length = 1; length < first_regular(); ++length) terms.push_back(short_term(length));
    terms.insert(terms.end(), regular_terms_.begin(), regular_terms_.end());
    return terms;
  }

  std::optional<Interval> growth_by_iteration(double tolerance) {
    std::vector<Interval> factors;
    for (const auto& progression : lengths_.progressions()) {
      std::optional<Interval> factor = progression->growth(tolerance);
      if (!factor || !factor->sign()) return std::nullopt;
      if (progression->step > 1 && !factor->is_zero())
        factor = exp(log(*factor) / Interval(Rational(gmp_word(progression->step))));
      factors.push_back(*factor);
    }
    return sequence::largest_of(factors);
  }

 private:
  std::unique_ptr<Instance> instance_at(int64_t length) const {
    return inquiry_.instance(with_parameter(parameters_, name_, std::to_string(length)));
  }

  Answer make_heading() const {
    constexpr int64_t kAnyLength = 12;
    if (std::ranges::find(parameters_, name_, &Parameters::value_type::first) != parameters_.end()) {
      throw fault(fmt::format("`{}` is the length, so it cannot be given a value too", name_));
    }
    Answer answer = blank_answer(inquiry_, *instance_at(kAnyLength), &query_);
    std::erase_if(answer.parameters, [&](const auto& parameter) { return parameter.first == name_; });
    return answer;
  }

  Quantity term_of(Method& method, int64_t length) const {
    inquiry_.budget.poll();
    const Totals totals = method.solve(Arithmetic::exact());
    if (query_.is_share && !totals.kept.is_one()) {
      throw fault(
          fmt::format("at {}={} some runs are dropped or weighed, so `{}` is a ratio of two sequences", name_,
                      length, query_.question))
          .help("ask with --of total or --of count");
    }
    if (totals.is_tuple)
      throw fault("the outcome is a tuple, so its means are not one sequence")
          .help("pick a part, as in --outcome \"result[0]\"");

    Quantity term = query_.statistic == Query::Statistic::moments ? totals.parts[0].sum : totals.successes;
    if (term.is_infinite()) throw fault(fmt::format("at {}={} the answer is infinite", name_, length));
    if (!term.is_exact()) throw NeedsBounds{"the model computes with real numbers"};
    return term;
  }

  Quantity short_term(int64_t length) const {
    const Scoped alone(inquiry_.has_tried_lengths, true);
    try {
      const Parameters setting = with_parameter(parameters_, name_, std::to_string(length));
      return term_of(*choose_route(inquiry_, setting, &query_, inquiry_.instance(setting)).method, length);
    } catch (Failure& failure) {
      failure.note(fmt::format("at {}={}; the sequence begins at {}=1", name_, length, name_));
      throw;
    }
  }

  const Inquiry& inquiry_;
  const Parameters& parameters_;
  const std::string& name_;
  Query query_;
  Answer heading_;
  Lengths lengths_;

  size_t order_bound_ = 0;
  SequenceTerms regular_terms_;
};

}  // namespace

Answer find_recurrence(const Inquiry& inquiry, const Parameters& parameters) {
  AnswerSequence answers(inquiry, parameters);

  // Factors of x only say that the recurrence begins late.
  Annihilator polynomial = answers.least_annihilator();
  const auto lowest = std::ranges::find_if_not(polynomial, sequence::vanishes);
  size_t start = answers.first_regular() - 1 + (lowest - polynomial.begin());
  polynomial.erase(polynomial.begin(), lowest);

  const SequenceTerms terms = answers.all_terms();
  while (start > 0 && sequence::residual(polynomial, std::span(terms).subspan(start - 1)).is_zero()) --start;
  const size_t valid_from = start + polynomial.size();

  const SequenceTerms denominator(polynomial.rbegin(), polynomial.rend());
  SequenceTerms coefficients;
  for (size_t lag = 1; lag < denominator.size(); ++lag) coefficients.push_back(-denominator[lag]);

  SequenceTerms numerator(valid_from);
  for (size_t power = 1; power < valid_from; ++power) {
    inquiry.budget.poll();
    for (size_t lag = 0; lag < std::min(power, denominator.size()); ++lag)
      numerator[power] += denominator[lag] * terms[power - lag - 1];
  }
  while (numerator.size() > 1 && numerator.back().is_zero()) numerator.pop_back();

  Answer answer = answers.heading();
  answer.recurrence = {as_text(coefficients), std::to_string(valid_from), as_text(numerator),
                       as_text(denominator),
                       fmt::format("from n = {} a transfer matrix bounds the order by {}, and {} exact terms "
                                   "from there agree; the earlier ones were computed one by one",
                                   answers.first_regular(), with_commas(answers.order_bound()),
                                   with_commas(answers.terms_checked()))};
  if (answers.first_regular() == 1) answer.recurrence->proof.resize(answer.recurrence->proof.find(';'));
  return answer;
}

Answer find_growth(const Inquiry& inquiry, const Parameters& parameters) {
  AnswerSequence answers(inquiry, parameters);
  Answer answer = answers.heading();
  Options options = inquiry.options;
  options.floating = true;

  std::optional<Interval> growth;
  if (inquiry.other_route != nullptr) {
    *inquiry.other_route = "the largest root of the recurrence";
  } else {
    growth = answers.growth_by_iteration(std::max(options.tolerance, sequence::kNarrowestInDoubles));
  }
  const auto is_narrow = [&] { return growth && is_within_tolerance({*growth}, options, false); };
  if (!is_narrow()) {
    try {
      if (growth)
        growth = answers.growth_by_iteration(std::min(options.tolerance, sequence::kNarrowestInDoubles / 2));
      if (!is_narrow()) {
        const Polynomial polynomial =
            mapped(answers.least_annihilator(), [](const Quantity& each) { return each.exact(); });
        growth =
            largest_root(polynomial, Arithmetic::kMachineBits + std::max(0, -std::ilogb(options.tolerance)));
      }
    } catch (const Failure& failure) {
      if (!growth || failure.kind() == Failure::Kind::interrupted) throw;
      answer.notes.push_back("narrowing the bounds stopped: " + failure.message());
    }
  }

  answer.within_tolerance = is_narrow();
  present({*growth}, options, inquiry.budget, answer);
  return answer;
}

}  // namespace statesum
