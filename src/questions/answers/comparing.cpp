#include "questions/answers/comparing.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.h"
#include "numbers/modular.h"

namespace statesum {
namespace {

using Numbers = std::map<std::string, const Number*>;

// Each number of the answer, by what it is about.
Numbers numbers_of(const Answer& answer) {
  Numbers numbers;
  if (answer.number) numbers["the answer"] = &*answer.number;
  if (answer.unfinished) numbers["the chance of never ending"] = &*answer.unfinished;
  if (answer.runs) numbers["the number of runs"] = &*answer.runs;
  for (size_t part = 0; part < answer.parts.size(); ++part)
    numbers[fmt::format("part {}", part)] = &answer.parts[part];

  const auto add = [&](const std::string& prefix, const Outcome& each) {
    numbers[prefix + outcome_key(each.outcome)] = &each.number;
  };
  for (const Outcome& outcome : answer.outcomes) add("the outcome ", outcome);
  for (size_t row = 0; row < answer.cells.size(); ++row) {
    for (size_t col = 0; col < answer.cells[row].size(); ++col) {
      for (const Outcome& value : answer.cells[row][col])
        add(fmt::format("at ({}, {}) the value ", row, col), value);
    }
  }
  for (size_t link = 0; link < answer.links.size(); ++link)
    numbers[fmt::format("link {}", link)] = &answer.links[link].number;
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

bool agree(const Number& first, const Number& second) {
  if (first.exact.ends_with("inf") || second.exact.ends_with("inf")) return first.exact == second.exact;
  if (first.kind == Number::Kind::bounds || second.kind == Number::Kind::bounds)
    return (bounds_of(first) - bounds_of(second)).sign().value_or(0) == 0;
  if (first.kind == second.kind) return first.exact == second.exact && first.residue == second.residue;

  return std::to_string(ModularArithmetic(std::stoull(second.modulus)).reduce(Rational(first.exact))) ==
         second.residue;
}

Failure difference(const std::string& what, const Number* first, const Number* second,
                   std::string_view route) {
  return mismatch(
      fmt::format("{} is {} by one route and {} by {}", what, written(first), written(second), route));
}

// A list that is cut off may end at other outcomes.
bool is_cut_off(const Answer& answer) {
  return answer.rest && answer.rest->exact != "0" && answer.rest->residue != "0" && answer.rest->high != "0";
}

}  // namespace

// A route that ends in bounds may not have seen that some runs never end.
void expect_same(const Answer& first, const Answer& second, std::string_view route) {
  const Numbers these = numbers_of(first);
  const Numbers those = numbers_of(second);
  const bool is_rough = std::ranges::any_of(
      those, [](const auto& entry) { return entry.second->kind == Number::Kind::bounds; });
  const auto may_lack = [&](const Number* number) {
    const bool is_unfinished = (first.unfinished && number == &*first.unfinished) ||
                               (second.unfinished && number == &*second.unfinished);
    return is_cut_off(first) || is_cut_off(second) || (is_unfinished && is_rough);
  };

  for (const auto& [what, number] : these) {
    if (const auto other = those.find(what); other != those.end()) {
      expect_same(what, *number, *other->second, route);
    } else if (!may_lack(number)) {
      throw difference(what, number, nullptr, route);
    }
  }
  for (const auto& [what, number] : those) {
    if (!these.contains(what) && !may_lack(number)) throw difference(what, nullptr, number, route);
  }
}

void expect_same(const std::string& what, const Number& first, const Number& second, std::string_view route) {
  if (!agree(first, second)) throw difference(what, &first, &second, route);
}

bool is_all_exact(const Answer& answer) {
  return std::ranges::all_of(numbers_of(answer),
                             [](const auto& entry) { return entry.second->kind == Number::Kind::exact; });
}

Interval bounds_of(const Number& number) {
  if (number.kind == Number::Kind::exact) return Interval(Rational(number.exact));
  return Interval::hull(read_decimal(number.low), read_decimal(number.high));
}

std::string outcome_key(std::string_view outcome) {
  std::string key;
  char quote = 0;
  while (!outcome.empty()) {
    const bool is_true = outcome.starts_with("True");
    if (quote == 0 && (is_true || outcome.starts_with("False"))) {
      key += is_true ? '1' : '0';
      outcome.remove_prefix(is_true ? 4 : 5);
      continue;
    }

    const char next = outcome[0];
    if (next == quote || (quote == 0 && (next == '"' || next == '\''))) quote = quote == 0 ? next : char{0};
    const std::string_view taken = outcome.substr(0, next == '\\' ? 2 : 1);
    key += taken;
    outcome.remove_prefix(taken.size());
  }
  return key;
}

std::string written(const Number* number) {
  if (number == nullptr) return "missing";
  if (number->kind == Number::Kind::residue)
    return fmt::format("{} (mod {})", number->residue, number->modulus);
  return number->kind == Number::Kind::exact ? shortened(number->exact, 200)
                                             : fmt::format("{} to {}", number->low, number->high);
}

Failure mismatch(const std::string& difference) {
  return Failure(Failure::Kind::mismatch, "--verify has failed: " + difference)
      .note("statesum or this machine is at fault, and neither result can be trusted")
      .help("please report this, with the model and the command");
}

}  // namespace statesum
