#include "cli/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "cli/console/complaint.h"
#include "cli/data/data_file.h"
#include "cli/data/encoding.h"
#include "cli/option_values.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool is_name(std::string_view text) {
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_part);
}

// Takes each leading `name=` off the text.
std::vector<std::string> take_names(std::string_view& text) {
  std::vector<std::string> names;
  while (true) {
    const size_t sign = text.find('=');
    if (sign == kNowhere || !is_name(text.substr(0, sign)) || text.substr(sign).starts_with("=="))
      return names;
    names.emplace_back(text.substr(0, sign));
    text.remove_prefix(sign + 1);
  }
}

// The first `sign` outside quotes and brackets.
size_t find_outside(std::string_view text, std::string_view sign) {
  char quote = 0;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      i += c == '\\' ? 1 : 0;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}') {
      --depth;
    } else if (depth == 0 && text.substr(i).starts_with(sign)) {
      return i;
    }
  }
  return kNowhere;
}

Range read_range(std::vector<std::string> names, std::string_view text, size_t dots) {
  const auto integer = [&](std::string_view part) {
    if (const std::optional<std::string> digits = part.empty() ? std::nullopt : integer_digits(part))
      return *digits;
    throw complaint(
        fmt::format("in the range `{}={}`, `{}` is not an integer", names.back(), text, part),
        "a range is written like `1..20` or `2..20:2`; a string that holds `..` needs quotes of its own");
  };

  const std::string_view rest = text.substr(dots + 2);
  const size_t colon = find_outside(rest, ":");
  const std::string first = integer(text.substr(0, dots));
  const std::string last = integer(rest.substr(0, colon));
  const std::string step = colon == kNowhere ? "1" : integer(rest.substr(colon + 1));
  if (step == "0") throw complaint(fmt::format("the range `{}={}` has a step of 0", names.back(), text));

  const std::string steps = integer(fmt::format("({} - {}) // {}", last, first, step));
  if (steps.starts_with('-')) {
    throw complaint(fmt::format("the range `{}={}` is empty", names.back(), text),
                    "swap its ends, or count down as in `20..1:-1`");
  }

  // Nobody will see the end of a range that is longer than this.
  const int64_t length = std::min<int64_t>(report::as_int64(steps).value_or(INT64_MAX), INT64_MAX - 1) + 1;
  return {std::move(names), first, step, length};
}

}  // namespace

std::string Range::at(int64_t index) const {
  const std::optional<int64_t> start = report::as_int64(first);
  const std::optional<int64_t> stride = report::as_int64(step);
  if (start && stride) return fmt::format("{}", *start + static_cast<__int128_t>(index) * *stride);
  return evaluate_integer(fmt::format("{} + {} * {}", first, index, step)).value();
}

std::string Range::label() const {
  return fmt::format("{}", fmt::join(names, "="));
}

SettingList::SettingList(const std::vector<std::string>& words) {
  std::set<std::string> seen;
  for (const std::string& word : words) {
    if (end_of_utf8(word) < word.size())
      throw complaint("a parameter is not valid UTF-8", "check the terminal's encoding");

    std::string_view text = word;
    std::vector<std::string> names = take_names(text);
    if (names.empty() || text.empty()) {
      throw complaint(fmt::format("`{}` is not of the form `name=value`", word),
                      "leave no spaces around the `=`, and quote a value that has spaces in it");
    }
    for (const std::string& name : names) {
      if (!seen.insert(name).second) throw complaint(fmt::format("the parameter `{}` is given twice", name));
    }

    const bool from_file = text.starts_with('@');
    if (const size_t dots = find_outside(text, ".."); dots != kNowhere && !from_file && text != "...") {
      ranges_.push_back(read_range(std::move(names), text, dots));
      continue;
    }
    const std::string value = from_file ? read_data_file(std::string(text.substr(1))) : std::string(text);
    for (const std::string& name : names) fixed_.emplace_back(name, value);
  }
  place_.resize(ranges_.size());
}

Parameters SettingList::current() const {
  Parameters parameters = fixed_;
  for (size_t i = 0; i < ranges_.size(); ++i) {
    for (const std::string& name : ranges_[i].names) parameters.emplace_back(name, ranges_[i].at(place_[i]));
  }
  return parameters;
}

std::string SettingList::heading_of_all(Answer answer) const {
  for (auto& [name, value] : answer.parameters) {
    for (const Range& range : ranges_) {
      if (std::ranges::count(range.names, name) > 0) value.clear();
    }
  }
  return report::heading(answer);
}

std::vector<Parameters> SettingList::next(size_t most) const {
  std::vector<Parameters> all = {current()};
  for (SettingList walker = *this; all.size() < most && walker.advance();) all.push_back(walker.current());
  return all;
}

std::string SettingList::description() const {
  std::set<std::string> words;
  for (const auto& [name, value] : fixed_) words.insert(fmt::format("{}={}", name, value));
  for (const Range& range : ranges_) {
    words.insert(
        fmt::format("{}={}..{}:{}", range.label(), range.first, range.at(range.length - 1), range.step));
  }

  return fmt::to_string(fmt::join(words, " "));
}

std::optional<Model::Range> SettingList::innermost() const {
  if (ranges_.empty() || ranges_.back().names.size() != 1) return std::nullopt;
  const Range& range = ranges_.back();
  const std::optional<int64_t> first = report::as_int64(range.first);
  const std::optional<int64_t> step = report::as_int64(range.step);
  if (!first || !step) return std::nullopt;
  return Model::Range{range.names[0], *first, *step, range.length};
}

bool SettingList::advance() {
  for (size_t i = ranges_.size(); i-- > 0;) {
    if (++place_[i] < ranges_[i].length) return true;
    place_[i] = 0;
  }
  return false;
}

}  // namespace statesum::cli
