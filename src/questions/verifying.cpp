#include "questions/verifying.h"

#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "numbers/modular.h"
#include "questions/answering.h"

namespace statesum {
namespace {

// The solvers count down from 2^63 and 2^62.
constexpr uint64_t kAboveSparePrime = uint64_t{3} << 59;

// How many of a recurrence's terms are also solved one by one.
constexpr size_t kTermsChecked = 40;

using Numbers = std::map<std::string, const Number*>;

// Each number of the answer, by what it is about.
Numbers numbers_of(const Answer& answer) {
  Numbers numbers;
  if (answer.number) numbers["the answer"] = &*answer.number;
  if (answer.unfinished) numbers["the chance of never ending"] = &*answer.unfinished;
  if (answer.runs) numbers["the number of runs"] = &*answer.runs;
  for (size_t part = 0; part < answer.parts.size(); ++part)
    numbers[fmt::format("part {}", part)] = &answer.parts[part];

  // Equal outcomes merge, and which of them names the lot depends on the route.
  const auto add = [&](const std::string& prefix, const Outcome& each) {
    numbers[prefix + (each.outcome == "True"    ? "1"
                      : each.outcome == "False" ? "0"
                                                : each.outcome)] = &each.number;
  };
  for (const Outcome& outcome : answer.outcomes) add("the outcome ", outcome);
  for (size_t row = 0; row < answer.cells.size(); ++row) {
    for (size_t col = 0; col < answer.cells[row].size(); ++col) {
      for (const Outcome& value : answer.cells[row][col])
        add(fmt::format("at ({}, {}) the value ", row, col), value);
    }
  }
  return numbers;
}

// Decimals with exponents of any size.
Interval read_decimal(const std::string& text) {
  const int bits = 4 * static_cast<int>(text.size()) + Interval::kDefaultBits;
  const size_t mark = text.find('e');
  Interval digits(parse_rational(text.substr(0, mark)).value(), bits);
  if (mark == std::string::npos) return digits;

  const Integer exponent(text.substr(mark + (text[mark + 1] == '+' ? 2 : 1)), 10);
  const Interval scale = power(Interval(10, bits), abs(exponent));
  return exponent < 0 ? digits / scale : digits * scale;
}

Interval bounds_of(const Number& number) {
  if (number.kind == Number::Kind::exact) return Interval(Rational(number.exact));
  return Interval::hull(read_decimal(number.low), read_decimal(number.high));
}

bool agree(const Number& first, const Number& second) {
  if (first.exact.ends_with("inf") || second.exact.ends_with("inf")) return first.exact == second.exact;
  if (first.kind == Number::Kind::bounds || second.kind == Number::Kind::bounds)
    return (bounds_of(first) - bounds_of(second)).sign().value_or(0) == 0;
  if (first.kind == second.kind) return first.exact == second.exact && first.residue == second.residue;

  return std::to_string(ModularArithmetic(std::stoull(second.modulus)).reduce(Rational(first.exact))) ==
         second.residue;
}

std::string written(const Number* number) {
  if (number == nullptr) return "missing";
  if (number->kind == Number::Kind::residue)
    return fmt::format("{} (mod {})", number->residue, number->modulus);
  return number->kind == Number::Kind::exact ? shortened(number->exact, 200)
                                             : fmt::format("{} to {}", number->low, number->high);
}

Failure mismatch(const std::string& what, const Number* first, const Number* second) {
  return Failure(Failure::Kind::mismatch,
                 fmt::format("--verify has failed: {} is {} by one route and {} by another", what,
                             written(first), written(second)))
      .note("statesum or this machine is at fault, and neither result can be trusted")
      .help("please report this, with the model and the command");
}

// A list that is cut off may end at other outcomes.
bool is_cut_off(const Answer& answer) {
  return answer.rest && answer.rest->exact != "0" && answer.rest->residue != "0" && answer.rest->high != "0";
}

void compare(const Answer& first, const Answer& second) {
  const Numbers these = numbers_of(first);
  const Numbers those = numbers_of(second);
  const bool may_lack = is_cut_off(first) || is_cut_off(second);

  for (const auto& [what, number] : these) {
    const auto other = those.find(what);
    if (other == those.end() ? !may_lack : !agree(*number, *other->second))
      throw mismatch(what, number, other == those.end() ? nullptr : other->second);
  }
  for (const auto& [what, number] : those) {
    if (!may_lack && !these.contains(what)) throw mismatch(what, nullptr, number);
  }
}

// Divides out the generating function, and solves each of those lengths without it.
void verify_recurrence(const Inquiry& inquiry, const Parameters& parameters, Answer& answer) {
  const Recurrence& recurrence = *answer.recurrence;
  Options options = inquiry.options;
  options.length.clear();
  std::string route;
  const Inquiry each = {inquiry.file, std::exchange(options.of, Question::count), options, inquiry.budget,
                        &route};

  std::vector<Rational> terms = {0};
  while (terms.size() <= kTermsChecked) {
    const size_t length = terms.size();
    Rational& term =
        terms.emplace_back(length < recurrence.numerator.size() ? recurrence.numerator[length] : "0");
    for (size_t lag = 1; lag <= std::min(length, recurrence.coefficients.size()); ++lag)
      term += Rational(recurrence.coefficients[lag - 1]) * terms[length - lag];

    const Number expected = {.exact = term.get_str()};
    const Answer found =
        answer_once(each, with_parameter(parameters, inquiry.options.length, std::to_string(length)));
    if (!agree(expected, *found.number))
      throw mismatch(fmt::format("a({})", length), &expected, &*found.number);
  }
  answer.notes.push_back(
      fmt::format("verified: its first {} terms were also solved one by one", kTermsChecked));
}

}  // namespace

Options second_options(const Options& options, const Answer& answer) {
  Options second = options;
  second.policy = false;
  if (options.sweep != Options::Sweep::none) second.sweep = Options::Sweep::automatic;

  const auto is_exact = [](const auto& entry) { return entry.second->kind == Number::Kind::exact; };
  if (!options.modulus && !options.floating && std::ranges::all_of(numbers_of(answer), is_exact))
    second.modulus = prime_below(kAboveSparePrime);
  return second;
}

void expect_agreement(Answer& answer, const Answer& second, const Options& options,
                      const std::string& route) {
  compare(answer, second);

  const bool has_spare_prime = options.modulus == prime_below(kAboveSparePrime);
  if (route.empty() && !has_spare_prime) {
    answer.notes.emplace_back(
        "not verified: there is only one route to this answer, though it gave the same twice");
    return;
  }
  answer.notes.push_back(fmt::format("verified by {}{}", route.empty() ? "the same route" : route,
                                     has_spare_prime ? fmt::format(", modulo {}", *options.modulus) : ""));
}

void verify(const Inquiry& inquiry, const Parameters& parameters, Answer& answer) {
  if (answer.recurrence) return verify_recurrence(inquiry, parameters, answer);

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

}  // namespace statesum
