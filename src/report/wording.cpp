#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace statesum::report {
namespace {

bool begins_character(char byte) {
  return (byte & 0xC0) != 0x80;
}

size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, begins_character);
}

// False also where the numbers are too long to tell, since "about" is never wrong.
bool decimal_is_exact(std::string_view fraction, std::string decimal) {
  int64_t places = 0;
  if (const size_t mark = decimal.find('e'); mark != std::string::npos) {
    places = -as_int64(decimal.substr(mark + 1)).value_or(1000);
    decimal.resize(mark);
  }
  if (const size_t point = decimal.find('.'); point != std::string::npos) {
    places += static_cast<int64_t>(decimal.erase(point, 1).size() - point);
  }

  const size_t slash = fraction.find('/');
  const std::optional<int64_t> numerator = as_int64(fraction.substr(0, slash));
  const std::optional<int64_t> denominator = as_int64(fraction.substr(slash + 1));
  const std::optional<int64_t> digits = as_int64(decimal);
  if (!numerator || !denominator || !digits || places < 0 || places > 19) return false;

  __int128_t scaled = *numerator;
  for (; places > 0; --places) scaled *= 10;
  return scaled == static_cast<__int128_t>(*digits) * *denominator;
}

}  // namespace

std::string_view name_of(Question question) {
  return std::ranges::find(kQuestions, question, &QuestionName::question)->name;
}

std::optional<int64_t> as_int64(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string cut_short(const std::string& text) {
  size_t end = 60;
  if (text.size() <= end + 3) return text;
  while (end > 0 && !begins_character(text[end])) --end;
  return text.substr(0, end) + "...";
}

std::string heading(const Answer& answer) {
  std::string arguments;
  for (const auto& [name, value] : answer.parameters) {
    arguments += fmt::format("{}{}{}{}", arguments.empty() ? "" : ", ", name, value.empty() ? "" : "=",
                             cut_short(value));
  }
  return fmt::format("{} {}({})", name_of(answer.question), answer.model, arguments);
}

std::vector<std::string> kept_links(const Sample& sample) {
  std::vector<std::string> links;
  for (const auto& [link, is_kept] : sample.links) {
    if (is_kept) links.push_back(written(link));
  }
  return links;
}

bool is_above_zero(const std::optional<Number>& number) {
  return number && (number->kind == Number::Kind::estimate ? number->decimal : number->exact) != "0";
}

std::string trials_of(const Answer& answer) {
  if (!answer.parts.empty()) return answer.parts[0].trials;
  return answer.number ? answer.number->trials : answer.rest ? answer.rest->trials : "";
}

const std::string& bare(const Number& number) {
  if (number.kind == Number::Kind::exact) return number.exact;
  return number.kind == Number::Kind::residue ? number.residue : number.decimal;
}

std::string stated(const Number& number) {
  if (number.kind == Number::Kind::residue)
    return fmt::format("= {} (mod {})", number.residue, number.modulus);
  if (number.kind == Number::Kind::bounds)
    return fmt::format("≈ {}, between {} and {}", number.decimal, number.low, number.high);
  if (!number.upper_bound.empty())
    return fmt::format("≈ 0, and below {} with 95% confidence", number.upper_bound);
  if (number.kind == Number::Kind::estimate)
    return fmt::format("≈ {} ± {}", number.decimal, number.standard_error);
  if (number.exact.find('/') == std::string::npos) return fmt::format("= {}", number.exact);
  return fmt::format("= {} {} {}", number.exact, decimal_is_exact(number.exact, number.decimal) ? "=" : "≈",
                     number.decimal);
}

std::string Columns::lines(const Rows& rows, std::string_view indent) {
  for (const std::vector<std::string>& row : rows) {
    widths_.resize(std::max(widths_.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths_[i] = std::max(widths_[i], width_of(row[i]));
  }

  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line(indent);
    for (size_t i = 0; i < row.size(); ++i) {
      const size_t padding = widths_[i] - width_of(row[i]);
      line.append(side_ == Side::right ? padding : 0, ' ')
          .append(row[i])
          .append(side_ == Side::left ? padding + 2 : 2, ' ');
    }
    line.resize(line.find_last_not_of(' ') + 1);
    text.append(line).push_back('\n');
  }
  return text;
}

}  // namespace statesum::report
