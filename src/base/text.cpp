#include "base/text.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <array>
#include <cctype>
#include <ranges>

namespace statesum {
namespace {

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

// Letters inserted, dropped, changed or swapped with their neighbor. Case is free. A changed letter counts
// twice in a short word, where it most often makes another word, as in `sqrt` and `sort`.
size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t kShortWord = 4;
  const size_t cost_of_change = a.size() <= kShortWord ? 2 : 1;
  std::vector cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : cost_of_change;
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  size_t start = 0;
  for (size_t end = 1; end <= text.size(); ++end) {
    if (end < text.size() && !starts_character(text[end])) continue;
    characters.push_back(text.substr(start, end - start));
    start = end;
  }
  return characters;
}

std::string shortened(std::string_view text, size_t most) {
  if (count_characters(text) <= most) return std::string(text);

  size_t head = most * 2 / 3;
  size_t tail = text.size() - most / 4;
  while (head > 0 && !starts_character(text[head])) --head;
  while (tail < text.size() && !starts_character(text[tail])) ++tail;
  return fmt::format("{} ... {}", text.substr(0, head), text.substr(tail));
}

std::vector<std::string_view> words_of(std::string_view list) {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(list, ' ')) words.emplace_back(word.begin(), word.end());
  return words;
}

bool has_word(std::string_view list, std::string_view word) {
  return std::ranges::any_of(std::views::split(list, ' '),
                             [&](const auto each) { return std::ranges::equal(each, word); });
}

std::string time_in_words(double seconds) {
  if (seconds < 1) return "under a second";
  if (seconds < 120) return fmt::format("about {:.0f} s", seconds);
  if (seconds < 2 * 3600) return fmt::format("about {:.0f} minutes", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("about {:.0f} hours", seconds / 3600);
  return fmt::format("about {:.3g} days", seconds / 86400);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  constexpr size_t kLongestWord = 64;
  if (word.size() > kLongestWord) return "";

  const std::string* best = nullptr;
  const size_t most_slips = word.size() < 3 ? 0 : word.size() < 8 ? 1 : 2;
  size_t best_distance = most_slips + 1;
  for (const std::string& candidate : known) {
    if (candidate == word || candidate.size() > kLongestWord) continue;
    const size_t distance = edit_distance(word, candidate);
    if (distance < best_distance) {
      best = &candidate;
      best_distance = distance;
    }
  }
  return best != nullptr ? fmt::format("did you mean `{}`?", *best) : "";
}

std::string size_in_words(double bytes) {
  constexpr std::array kUnits = {"bytes", "KB", "MB", "GB", "TB", "PB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;

  if (bytes >= 1024) return fmt::format("{:.1e} {}", bytes, kUnits[unit]);
  return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 10 ? 1 : 0, kUnits[unit]);
}

std::string with_commas(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

}  // namespace statesum
