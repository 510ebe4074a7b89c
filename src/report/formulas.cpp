#include "report/formulas.h"

#include <functional>

#include <fmt/format.h>

namespace statesum::report {
namespace {

// The sum of each coefficient times the term with its index. An empty term stands for 1.
std::string sum_of(const std::vector<std::string>& coefficients,
                   const std::function<std::string(size_t)>& term_at) {
  std::string sum;
  for (size_t index = 0; index < coefficients.size(); ++index) {
    if (coefficients[index] == "0") continue;
    const bool is_negative = coefficients[index].starts_with('-');
    const std::string size = coefficients[index].substr(is_negative ? 1 : 0);
    const std::string term = term_at(index);

    sum += sum.empty() ? (is_negative ? "-" : "") : (is_negative ? " - " : " + ");
    if (term.empty() || size == "1") {
      sum += term.empty() ? size : term;
    } else {
      sum += size.find('/') == std::string::npos ? fmt::format("{}*{}", size, term)
                                                 : fmt::format("({})*{}", size, term);
    }
  }
  return sum.empty() ? "0" : sum;
}

std::string polynomial(const std::vector<std::string>& coefficients) {
  const std::string sum = sum_of(coefficients, [](size_t power) {
    return power == 0 ? "" : power == 1 ? "x" : fmt::format("x^{}", power);
  });
  return sum.find(' ') == std::string::npos ? sum : fmt::format("({})", sum);
}

}  // namespace

std::string recurrence_formula(const Recurrence& recurrence) {
  const std::string sum =
      sum_of(recurrence.coefficients, [](size_t index) { return fmt::format("a(n-{})", index + 1); });
  return fmt::format("a(n) = {} for n > {}.", sum, std::stoull(recurrence.valid_from) - 1);
}

std::string generating_function(const Recurrence& recurrence) {
  if (recurrence.denominator.size() == 1) return fmt::format("G.f.: {}.", polynomial(recurrence.numerator));
  return fmt::format("G.f.: {} / {}.", polynomial(recurrence.numerator), polynomial(recurrence.denominator));
}

}  // namespace statesum::report
