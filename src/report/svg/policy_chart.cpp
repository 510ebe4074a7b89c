#include "report/svg/policy_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "report/glyphs.h"
#include "report/svg/svg.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

constexpr size_t kMostCards = 12;
constexpr size_t kMostValues = 400;
constexpr size_t kLongestLabel = 16;
constexpr double kLargestCell = 26;
constexpr double kLargestSide = 520;
constexpr double kPageWidth = 1100;
constexpr double kLine = 18;

// One column of a table, or none: an axis with a single place.
struct Axis {
  const PolicyTable::Column* column = nullptr;
  size_t index = 0;

  size_t size() const { return column != nullptr ? column->values.size() : 1; }
  std::string name() const { return column != nullptr ? fitted(column->name, 40) : ""; }
  std::string label(size_t place) const {
    return column != nullptr ? fitted(column->values[place], kLongestLabel) : "";
  }
  std::pair<uint32_t, uint32_t> range(const PolicyTable::Row& row) const {
    return column != nullptr ? row.ranges[index] : std::pair(0U, 0U);
  }
  double cell() const { return std::min(kLargestCell, kLargestSide / static_cast<double>(size())); }

  double widest_label() const {
    double widest = 0;
    for (size_t place = 0; place < size(); ++place)
      widest = std::max(widest, Caption{label(place)}.width(10));
    return widest;
  }
};

struct Card {
  const PolicyTable* table;
  Axis down;
  Axis across;
  std::vector<std::pair<Axis, uint32_t>> fixed;

  bool shows(const PolicyTable::Row& row) const {
    return std::ranges::all_of(fixed, [&](const auto& each) {
      return each.first.range(row).first <= each.second && each.second <= each.first.range(row).second;
    });
  }
};

// It stops adding once they are too many.
void add_cards(const PolicyTable& table, std::vector<Card>& cards) {
  std::vector<Axis> axes(table.columns.size());
  for (size_t index = 0; index < axes.size(); ++index) axes[index] = {&table.columns[index], index};
  std::ranges::stable_sort(axes, std::greater(), &Axis::size);
  axes.resize(std::max<size_t>(axes.size(), 2));
  if (axes[1].column == nullptr) std::swap(axes[0], axes[1]);

  for (size_t setting = 0; cards.size() <= kMostCards; ++setting) {
    Card card = {&table, axes[0], axes[1]};
    size_t rest = setting;
    for (const Axis& axis : std::span(axes).subspan(2)) {
      card.fixed.emplace_back(axis, rest % axis.size());
      rest /= axis.size();
    }
    if (rest > 0) return;
    cards.push_back(std::move(card));
  }
}

class Chart {
 public:
  explicit Chart(const Answer& answer) : answer_(answer) {
    for (const PolicyTable& table : answer.policy) {
      for (const PolicyTable::Pick& pick : table.picks) {
        if (std::ranges::count(options_, pick.option) == 0) options_.push_back(pick.option);
      }
    }
    std::ranges::stable_sort(options_, {},
                             [](const std::string& option) { return as_int64(option).value_or(INT64_MAX); });
  }

  std::string draw(const std::vector<Card>& cards) && {
    CanvasPoint corner = {Svg::kMargin, Svg::kBelowTitle + (has_key() ? 1.5 * kLine : 0)};
    if (has_key()) draw_key();
    double bottom = 0;
    for (const Card& card : cards) {
      const double left = card.down.widest_label() + 1.5 * kLine;
      const double width = std::max(left + card.across.cell() * static_cast<double>(card.across.size()),
                                    Caption{title_of(card)}.width());
      if (corner.x + width > kPageWidth && bottom > 0) corner = {Svg::kMargin, bottom + 2 * kLine};
      svg_.text({corner.x, corner.y + kLine / 2}, {title_of(card)});

      const bool is_upright = card.across.widest_label() > 2 * kLargestCell;
      const CanvasPoint origin = {corner.x + left,
                                  corner.y + 2.2 * kLine + (is_upright ? card.across.widest_label() : kLine)};
      draw_cells(card, origin);
      draw_labels(card, corner, origin, is_upright);
      bottom = std::max(bottom, origin.y + card.down.cell() * static_cast<double>(card.down.size()));
      corner.x += width + 2 * kLine;
    }
    return std::move(svg_).document("Best picks for " + heading(answer_),
                                    has_key() ? std::vector<std::string>()
                                              : std::vector{fmt::format("From light to dark: {} to {}",
                                                                        options_.front(), options_.back())});
  }

 private:
  bool has_key() const { return options_.size() <= 10; }
  size_t place_of(const std::string& option) const {
    return std::ranges::find(options_, option) - options_.begin();
  }

  std::string color_of(const std::string& option) const {
    return has_key()
               ? std::string(palette(place_of(option)))
               : shade(static_cast<double>(place_of(option)) / static_cast<double>(options_.size() - 1));
  }

  // Its initial, so that color is not the only sign.
  static std::string mark_of(const std::string& option) {
    if (option.size() <= 3 && !option.starts_with('\'')) return option;
    const auto letter = static_cast<unsigned char>(option[option.starts_with('\'') ? 1 : 0]);
    return std::isalnum(letter) != 0 ? std::string(1, static_cast<char>(std::toupper(letter))) : "";
  }

  std::string title_of(const Card& card) const {
    std::string title = answer_.policy.size() > 1 ? fmt::format("line {}", card.table->line) : "";
    const auto add = [&](const std::string& part) { title += (title.empty() ? "" : ", ") + part; };
    if (std::ranges::count(answer_.policy, 1, &PolicyTable::player) > 0)
      add(fmt::format("player {}", card.table->player));
    for (const auto& [axis, place] : card.fixed) add(axis.name() + " = " + axis.label(place));
    return title;
  }

  void draw_key() {
    double x = Svg::kMargin;
    for (const std::string& option : options_) {
      const Caption label = {fitted(option, 2 * kLongestLabel)};
      svg_.rectangle({x, Svg::kBelowTitle}, 12, 12, color_of(option));
      svg_.text({x + 17, Svg::kBelowTitle + 6}, label);
      x += label.width() + 2 * kLine;
    }
  }

  void draw_cells(const Card& card, CanvasPoint origin) {
    const double width = card.across.cell();
    const double height = card.down.cell();
    const bool is_roomy = std::min(width, height) >= 14;
    for (const PolicyTable::Row& row : card.table->rows) {
      if (!card.shows(row)) continue;
      const std::string& option = card.table->picks[row.pick].option;
      const auto [top, bottom] = card.down.range(row);
      const auto [left, right] = card.across.range(row);
      if (!is_roomy)
        svg_.rectangle({origin.x + left * width, origin.y + top * height}, (right - left + 1) * width,
                       (bottom - top + 1) * height, color_of(option));
      for (uint32_t down = top; is_roomy && down <= bottom; ++down) {
        for (uint32_t across = left; across <= right; ++across) {
          const CanvasPoint cell = {origin.x + across * width, origin.y + down * height};
          const bool is_light = !has_key() && 2 * place_of(option) < options_.size();
          svg_.rectangle(cell, width, height, color_of(option), "#ffffff");
          svg_.text({cell.x + width / 2, cell.y + height / 2}, {mark_of(option)},
                    {"middle", 11, is_light ? kInk : "#ffffff"});
        }
      }
    }
  }

  void draw_labels(const Card& card, CanvasPoint corner, CanvasPoint origin, bool is_upright) {
    const auto middle = [](const Axis& axis, size_t place) {
      return axis.cell() * (static_cast<double>(place) + 0.5);
    };
    const auto stride = [](const Axis& axis, double room) {
      return static_cast<size_t>(std::ceil(room / axis.cell()));
    };
    svg_.text({origin.x, corner.y + 1.6 * kLine}, {card.across.name()}, {.color = kFaintInk});
    svg_.text({corner.x + kLine / 3, origin.y + middle(card.down, card.down.size() / 2)}, {card.down.name()},
              {"middle", 12, kFaintInk, true});
    for (size_t place = 0; place < card.down.size(); place += stride(card.down, 13))
      svg_.text({origin.x - 5, origin.y + middle(card.down, place)}, {card.down.label(place)}, {"end", 10});
    for (size_t place = 0; place < card.across.size();
         place += stride(card.across, is_upright ? 13 : card.across.widest_label() + 4)) {
      svg_.text({origin.x + middle(card.across, place), origin.y - (is_upright ? 5 : 9)},
                {card.across.label(place)}, {is_upright ? "start" : "middle", 10, kInk, is_upright});
    }
  }

  const Answer& answer_;
  std::vector<std::string> options_;
  Svg svg_;
};

}  // namespace

std::optional<std::string> policy_chart(const Answer& answer) {
  std::vector<Card> cards;
  for (const PolicyTable& table : answer.policy) add_cards(table, cards);
  const auto is_too_large = [](const Card& card) {
    return std::max(card.down.size(), card.across.size()) > kMostValues;
  };
  if (cards.size() > kMostCards || std::ranges::any_of(cards, is_too_large)) return std::nullopt;
  return Chart(answer).draw(cards);
}

}  // namespace statesum::report
