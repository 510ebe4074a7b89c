#include "cli/option_values.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "cli/console/complaint.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

// A positive number at the start of the text, and what follows it.
std::optional<std::pair<double, std::string>> split_number(const std::string& text) {
  if (text.empty() || (std::isdigit(static_cast<unsigned char>(text[0])) == 0 && text[0] != '.'))
    return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (!std::isfinite(value) || value <= 0) return std::nullopt;
  return std::pair(value, std::string(end));
}

// In Python `^` is no power, so "10^9" would silently be 3.
bool has_caret(const std::string& text) {
  return text.find('^') != std::string::npos;
}

Error not_in_range(std::string_view option, const std::string& text, int64_t least, std::string_view most) {
  return complaint(fmt::format("{} needs a whole number from {} to {}, not `{}`", option, least, most, text),
                   has_caret(text) ? "a power is written with `**`" : "");
}

}  // namespace

std::optional<std::string> integer_digits(std::string_view text) {
  if (const std::optional<int64_t> value = report::as_int64(text)) return std::to_string(*value);
  return evaluate_integer(text);
}

int64_t read_integer(std::string_view option, const std::string& text, int64_t least, int64_t most) {
  const std::optional<int64_t> value = report::as_int64(integer_digits(text).value_or(""));
  if (value && least <= *value && *value <= most && !has_caret(text)) return *value;
  throw not_in_range(option, text, least, most == INT64_MAX ? "2**63 - 1" : std::to_string(most));
}

uint64_t read_unsigned(std::string_view option, const std::string& text) {
  const std::string digits = integer_digits(text).value_or("");
  uint64_t value = 0;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
  if (error == std::errc() && !has_caret(text)) return value;
  throw not_in_range(option, text, 0, "2**64 - 1");
}

double read_positive(std::string_view option, const std::string& text) {
  const auto number = split_number(text);
  if (number && number->second.empty()) return number->first;
  throw complaint(fmt::format("{} needs a positive number, not `{}`", option, text),
                  "write it like `0.5` or `1e-6`");
}

uint64_t read_size(std::string_view option, const std::string& text) {
  if (auto number = split_number(text)) {
    auto& [value, unit] = *number;
    std::erase(unit, ' ');
    std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::toupper(c); });

    const size_t prefix = unit.empty() ? std::string::npos : std::string_view("KMGT").find(unit[0]);
    const bool prefixed = prefix != std::string::npos;
    const std::string_view rest = std::string_view(unit).substr(prefixed ? 1 : 0);
    const double bytes = std::ldexp(value, prefixed ? 10 * static_cast<int>(prefix + 1) : 0);
    if ((rest.empty() || rest == "B" || (prefixed && rest == "IB")) && bytes >= 1)
      return static_cast<uint64_t>(std::min(bytes, 0x1p62));
  }
  throw complaint(fmt::format("{} needs a size, not `{}`", option, text), "write it like `500M` or `4G`");
}

}  // namespace statesum::cli
