#include "cli/option_values.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "cli/complaint.h"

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

}  // namespace

std::optional<int64_t> as_int64(std::string_view digits) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

std::optional<std::string> integer_digits(std::string_view text) {
  if (const std::optional<int64_t> value = as_int64(text)) return std::to_string(*value);
  return evaluate_integer(text);
}

int64_t read_integer(std::string_view option, const std::string& text, int64_t least, int64_t most) {
  const std::optional<int64_t> value = as_int64(integer_digits(text).value_or(""));
  if (value && least <= *value && *value <= most && text.find('^') == std::string::npos) return *value;

  const std::string largest = most == INT64_MAX ? "2**63 - 1" : std::to_string(most);
  throw complaint(
      fmt::format("{} needs a whole number from {} to {}, not `{}`", option, least, largest, text),
      text.find('^') == std::string::npos ? "" : "a power is written with `**`");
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
