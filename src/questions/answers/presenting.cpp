#include "questions/answers/presenting.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/failure.h"
#include "base/text.h"
#include "numbers/decimal.h"

namespace statesum {
namespace {

constexpr int kDigits = 17;

// Writing the ends widens them by up to this share of the tolerance.
constexpr double kRoomForRounding = 0.99;

bool is_narrow(const Quantity& number, const Options& options) {
  if (!number.is_bounds()) return true;
  const Interval bounds = number.bounds();
  if (bounds.relative_width() <= options.tolerance * kRoomForRounding) return true;
  return options.absolute_tolerance &&
         (bounds.high() - bounds.low()).high_double() <= *options.absolute_tolerance * kRoomForRounding;
}

// Enough that rounding outwards stays far within the tolerance.
int digits_for(const Interval& bounds, const Options& options) {
  double needed = -std::log10(options.tolerance);
  if (options.absolute_tolerance && bounds.relative_width() > options.tolerance) {
    const double size = std::clamp(std::max(bounds.high_double(), -bounds.low_double()), 1e-300, 1e300);
    needed = std::log10(size) - std::log10(*options.absolute_tolerance);
  }
  return std::max(kDigits, static_cast<int>(std::ceil(needed)) + 4);
}

// The middle, to no more digits than the bounds vouch for.
std::string middle_of(const Interval& bounds, int most_digits) {
  const double sure_digits =
      bounds.is_point() ? most_digits : std::floor(-std::log10(bounds.relative_width()));
  return to_decimal(bounds, static_cast<int>(std::clamp(sure_digits, 2.0, static_cast<double>(most_digits))),
                    Rounding::nearest);
}

// A long fraction would take far longer to write out than it took to find.
std::string briefly(const Rational& number) {
  constexpr uint64_t kMostBitsWritten = 1 << 16;
  if (bit_length(number) <= kMostBitsWritten) return shortened(number.get_str(), 60);
  return "a fraction near " + to_decimal(Interval(number), kDigits, Rounding::nearest);
}

Number as_residue(const Quantity& number, uint64_t modulus) {
  try {
    return {.kind = Number::Kind::residue,
            .residue = std::to_string(number.residue(modulus)),
            .modulus = std::to_string(modulus)};
  } catch (const NoInverse&) {
    throw fault(fmt::format("the answer is {}, whose denominator has no inverse modulo {}",
                            briefly(number.exact()), modulus))
        .help("use a modulus that shares no factor with the denominator, such as 1000000007");
  }
}

}  // namespace

Number as_number(const Quantity& number, const Options& options, Budget& budget) {
  if (number.is_infinite()) {
    const std::string text = number.sign() == 1 ? "inf" : "-inf";
    return {.exact = text, .decimal = text};
  }
  if (options.modulus) return as_residue(number, *options.modulus);
  if (number.is_exact() && !options.floating) {
    budget.reserve(bytes_to_write(number.exact()), "writing the answer");
    return {.exact = number.exact().get_str(), .decimal = to_decimal(number.exact(), kDigits)};
  }

  const int digits = digits_for(number.bounds(), options);
  const auto rounded = [&](Rounding rounding) {
    return number.is_exact() ? to_decimal(number.exact(), digits, rounding)
                             : to_decimal(number.bounds(), digits, rounding);
  };
  return {.kind = Number::Kind::bounds,
          .decimal = number.is_exact() ? rounded(Rounding::nearest) : middle_of(number.bounds(), digits),
          .low = rounded(Rounding::down),
          .high = rounded(Rounding::up)};
}

bool is_within_tolerance(const Results& results, const Options& options, bool is_endless) {
  const auto holds = [&](const Quantity& number) { return is_narrow(number, options); };

  // The rest of an endless list only has to be small.
  const bool rest_holds = !results.rest || holds(*results.rest) ||
                          (is_endless && results.rest->bounds().high_double() <= options.tolerance);
  const auto all_hold = [&](const Chances& chances) {
    return std::ranges::all_of(chances, holds, &Chances::value_type::second);
  };
  const auto row_holds = [&](const std::vector<Chances>& row) { return std::ranges::all_of(row, all_hold); };

  return rest_holds && holds(results.number.value_or(0)) && holds(results.unfinished.value_or(0)) &&
         holds(results.runs.value_or(0)) && std::ranges::all_of(results.parts, holds) &&
         all_hold(results.outcomes) && std::ranges::all_of(results.cells, row_holds) &&
         std::ranges::all_of(results.links, holds, &Results::Link::chance);
}

void present(const Results& results, const Options& options, Budget& budget, Answer& answer) {
  const auto if_given = [&](const std::optional<Quantity>& number) {
    return number ? std::optional(as_number(*number, options, budget)) : std::nullopt;
  };
  answer.number = if_given(results.number);
  answer.rest = if_given(results.rest);
  answer.unfinished = if_given(results.unfinished);
  answer.runs = if_given(results.runs);
  for (const Quantity& part : results.parts) answer.parts.push_back(as_number(part, options, budget));

  const auto listed = [&](const Chances& chances) {
    budget.reserve(static_cast<double>(sizeof(Outcome) * chances.size()), "writing the answer");
    return mapped(chances, [&](const auto& each) {
      return Outcome{each.first, as_number(each.second, options, budget)};
    });
  };
  answer.outcomes = listed(results.outcomes);
  for (const std::vector<Chances>& row : results.cells) answer.cells.push_back(mapped(row, listed));
  for (const auto& [from, to, chance] : results.links)
    answer.links.push_back({{from, to}, as_number(chance, options, budget)});
}

}  // namespace statesum
