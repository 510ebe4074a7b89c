#include "questions/checks/verifying.h"

#include <cmath>

#include <fmt/format.h>

#include "numbers/modular.h"
#include "questions/answers/boundary.h"
#include "questions/answers/comparing.h"
#include "questions/answers/queries.h"
#include "questions/checks/trial_checks.h"
#include "questions/routes/answering.h"

namespace statesum {
namespace {

// The solvers count down from 2^63 and 2^62.
constexpr uint64_t kAboveSparePrime = uint64_t{3} << 59;

// How many of a recurrence's terms are also solved one by one.
constexpr size_t kTermsChecked = 40;

// The plain program gets half of the time that is spare, and each answer adds a little to that.
constexpr double kSecondsPerAnswer = 0.05;
constexpr double kFewestSeconds = 0.02;
constexpr uint64_t kMostSpareBytes = uint64_t{1} << 30;

constexpr uint64_t kMostTrials = 200'000;
constexpr uint64_t kSeed = 1;

// Divides out the generating function. The first term is a(0), which is 0.
std::vector<Rational> first_terms(const Recurrence& recurrence) {
  std::vector<Rational> terms = {0};
  while (terms.size() <= kTermsChecked) {
    const size_t length = terms.size();
    Rational& term =
        terms.emplace_back(length < recurrence.numerator.size() ? recurrence.numerator[length] : "0");
    for (size_t lag = 1; lag <= std::min(length, recurrence.coefficients.size()); ++lag)
      term += Rational(recurrence.coefficients[lag - 1]) * terms[length - lag];
  }
  return terms;
}

Options plain_options(Options options) {
  options.plain = true;
  options.policy = options.values = false;
  options.sweep = Options::Sweep::automatic;
  return options;
}

// The plain program may be too large or need a shortcut. But an exception that it raises, any route must.
void expect_no_exception(const Failure& failure) {
  if (failure.kind() != Failure::Kind::fault || failure.exception().empty()) return;
  throw mismatch(fmt::format("one route has an answer, but the plain program raises {} at line {}: {}",
                             failure.exception(), failure.position().line, failure.message()));
}

void verify_by_other_route(const Inquiry& inquiry, const Parameters& parameters, Answer& answer) {
  const Options options = second_options(inquiry.options, answer);
  std::string route;
  Answer second;
  try {
    second = answer_once({inquiry.file, inquiry.question, options, inquiry.budget, &route}, parameters);
  } catch (Failure& failure) {
    failure.note("this came from the second route, for --verify; the first has an answer");
    throw;
  }
  expect_agreement(answer, second, options, route);
}

}  // namespace

Options second_options(const Options& options, const Answer& answer) {
  Options second = options;
  second.policy = second.values = false;
  if (options.sweep != Options::Sweep::none) second.sweep = Options::Sweep::automatic;

  if (!options.modulus && !options.floating && is_all_exact(answer))
    second.modulus = prime_below(kAboveSparePrime);
  return second;
}

void expect_agreement(Answer& answer, const Answer& second, const Options& options,
                      const std::string& route) {
  expect_same(answer, second, "another");

  const bool has_spare_prime = options.modulus == prime_below(kAboveSparePrime);
  if (route.empty() && !has_spare_prime) {
    answer.notes.emplace_back(
        "not verified: there is only one route to this answer, though it gave the same twice");
    return;
  }
  answer.notes.push_back(fmt::format("verified by {}{}", route.empty() ? "the same route" : route,
                                     has_spare_prime ? fmt::format(", modulo {}", *options.modulus) : ""));
}

void Verifier::verify(const Inquiry& inquiry, const Parameters& parameters, Answer& answer) {
  spare_seconds_ += kSecondsPerAnswer;
  if (answer.recurrence) return verify_recurrence(inquiry, parameters, answer);

  verify_by_other_route(inquiry, parameters, answer);
  if (inquiry.question == Question::growth) return;

  std::string note =
      "not compared with the plain program: it is not quick here, and simulated runs cannot tell";
  if (!inquiry.options.plain && compare_with_plain(inquiry, parameters, answer)) {
    note = "verified against --plain, which takes no shortcut";
  } else if (compare_with_trials(inquiry, parameters, answer)) {
    note = "verified against simulated runs of the plain program, which show only a large error";
  } else if (inquiry.options.plain) {
    return;
  }
  if (note.starts_with("verified") && answer.notes.back().starts_with("not verified"))
    answer.notes.pop_back();
  answer.notes.push_back(std::move(note));
}

void Verifier::verify_recurrence(const Inquiry& inquiry, const Parameters& parameters, Answer& answer) {
  Options options = inquiry.options;
  options.length.clear();
  std::string route;
  const Inquiry each = {inquiry.file, std::exchange(options.of, Question::count), options, inquiry.budget,
                        &route};

  const std::vector<Rational> terms = first_terms(*answer.recurrence);
  size_t plain_terms = 0;
  for (size_t length = 1; length < terms.size(); ++length) {
    const Parameters setting = with_parameter(parameters, inquiry.options.length, std::to_string(length));
    const Answer found = answer_once(each, setting);
    expect_same(fmt::format("a({})", length), {.exact = terms[length].get_str()}, *found.number, "another");
    if (plain_terms + 1 == length && compare_with_plain(each, setting, found)) ++plain_terms;
  }
  answer.notes.push_back(
      fmt::format("verified: its first {} terms were also solved one by one, and {} of them with --plain",
                  kTermsChecked, plain_terms));
}

bool Verifier::compare_with_plain(const Inquiry& inquiry, const Parameters& parameters,
                                  const Answer& answer) {
  const Options options = plain_options(inquiry.options);
  Answer plain;
  const auto solve = [&](Budget& budget, double /*seconds*/) {
    plain = answer_once({inquiry.file, inquiry.question, options, budget}, parameters);
  };
  if (!try_quickly(inquiry, solve)) return false;

  expect_same(answer, plain, "--plain");
  return plain.within_tolerance;
}

bool Verifier::compare_with_trials(const Inquiry& inquiry, const Parameters& parameters,
                                   const Answer& answer) {
  if (!trials_can_test(answer, inquiry.options)) return false;

  // Only the true variance can say how far the mean of some runs may stray, since a sample hides a heavy
  // tail.
  Answer variance;
  Options options = inquiry.options;
  options.exact = false;
  options.floating = true;
  const auto find_variance = [&](Budget& budget, double /*seconds*/) {
    variance = answer_once({inquiry.file, Question::variance, options, budget}, parameters);
  };
  if (answer.question == Question::mean && !try_quickly(inquiry, find_variance)) return false;

  bool has_told = false;
  try_quickly(inquiry, [&](Budget& budget, double seconds) {
    const Options plain = plain_options(inquiry.options);
    const Inquiry plainly = {inquiry.file, inquiry.question, plain, budget};
    Store store(budget);
    const Trials trials =
        run_trials([&] { return plainly.instance(parameters); }, make_query(inquiry.question, plain), kSeed,
                   {.trials = kMostTrials, .seconds = seconds / 2}, store);
    has_told = test_by_trials(answer, &variance, trials, store);
  });
  return has_told;
}

bool Verifier::try_quickly(const Inquiry& inquiry, const std::function<void(Budget&, double seconds)>& work) {
  const double start = inquiry.budget.seconds_spent();
  const double seconds = std::min(spare_seconds_, inquiry.options.timeout.value_or(HUGE_VAL) - start) / 2;
  if (seconds < kFewestSeconds) return false;

  Limits limits = limits_of(inquiry.options);
  limits.seconds = seconds;
  limits.memory = std::min(kMostSpareBytes, inquiry.budget.memory_left() / 2);
  Budget budget(limits);

  bool is_done = true;
  try {
    work(budget, seconds);
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted || failure.kind() == Failure::Kind::mismatch) throw;
    expect_no_exception(failure);
    is_done = false;
  }
  spare_seconds_ -= budget.seconds_spent();
  return is_done;
}

}  // namespace statesum
