#include "report/svg/network_pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/glyphs.h"
#include "report/magnitude.h"
#include "report/svg/lattice_pictures.h"
#include "report/svg/placement.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

constexpr size_t kMostVerticesDrawn = 1000;
constexpr size_t kMostVerticesNamed = 100;
constexpr size_t kMostNetworksDrawn = 6;

struct Pen {
  std::string color;
  double thickness;
};

class Drawing {
 public:
  template <class Item, class Link>
  Drawing(const std::vector<Item>& items, Link link_of) {
    std::map<std::string, uint32_t> numbers;
    const auto number_of = [&](const std::string& name) {
      const auto [entry, is_new] = numbers.try_emplace(name, names_.size());
      if (is_new) names_.push_back(name);
      return entry->second;
    };
    for (const Item& item : items) {
      const uint32_t first = number_of((item.*link_of).from);
      ends_.emplace_back(first, number_of((item.*link_of).to));
    }
    if (fits()) places_ = place_vertices(names_.size(), ends_);
  }

  bool fits() const { return names_.size() <= kMostVerticesDrawn; }

  // In a square with that corner and side. Gives its lower edge.
  double draw(Svg& svg, CanvasPoint corner, double side, const std::vector<Pen>& pens) const {
    const auto at = [&](uint32_t vertex) {
      return CanvasPoint{corner.x + side * places_[vertex].x, corner.y + side * places_[vertex].y};
    };
    std::map<std::pair<uint32_t, uint32_t>, int> repeats;
    for (size_t link = 0; link < ends_.size(); ++link) {
      const auto [a, b] = std::minmax(ends_[link].first, ends_[link].second);
      svg.line(course(at(a), at(b), repeats[{a, b}]++), pens[link].color, pens[link].thickness);
    }

    double bottom = corner.y;
    for (uint32_t vertex = 0; vertex < names_.size(); ++vertex) {
      svg.dot(at(vertex), 3, kInk);
      if (names_.size() <= kMostVerticesNamed)
        svg.text({at(vertex).x + 5, at(vertex).y - 8}, {label_of(names_[vertex])}, {.size = 10});
      bottom = std::max(bottom, at(vertex).y);
    }
    return bottom;
  }

 private:
  static std::string label_of(const std::string& name) {
    const bool is_text = name.size() > 2 && name.front() == '\'' && name.back() == '\'';
    return fitted(is_text ? name.substr(1, name.size() - 2) : name, 16);
  }

  // A link that repeats another bends round it, and a loop is a small triangle.
  static std::vector<CanvasPoint> course(CanvasPoint a, CanvasPoint b, int repeat) {
    const double length = std::hypot(b.x - a.x, b.y - a.y);
    const double size = 14.0 + 6 * repeat;
    if (length < 1) return {a, {a.x - size / 2, a.y + size}, {a.x + size / 2, a.y + size}, b};

    const double bend = 8 * (repeat % 2 == 0 ? -repeat : repeat + 1) / (2 * length);
    return {a, {(a.x + b.x) / 2 + bend * (b.y - a.y), (a.y + b.y) / 2 - bend * (b.x - a.x)}, b};
  }

  std::vector<std::string> names_;
  std::vector<std::pair<uint32_t, uint32_t>> ends_;
  std::vector<CanvasPoint> places_;
};

std::optional<std::string> picture_of_chances(const Answer& answer) {
  const auto is_residue = [](const LinkChance& each) { return each.number.kind == Number::Kind::residue; };
  const Drawing drawing(answer.links, &LinkChance::link);
  if (!drawing.fits() || std::ranges::any_of(answer.links, is_residue)) return std::nullopt;

  Svg svg;
  std::vector<Pen> pens(answer.links.size());
  std::ranges::transform(answer.links, pens.begin(), [](const LinkChance& each) {
    const double chance = Magnitude::of(each.number).in_units_of(0);
    return Pen{shade(chance), 1.5 + 3.5 * chance};
  });
  const double bottom = drawing.draw(svg, {2 * Svg::kMargin, Svg::kBelowTitle + Svg::kMargin}, 520, pens);
  draw_color_bar(svg, bottom + 2 * Svg::kMargin, 1);
  return std::move(svg).document(heading(answer), {"The chance that each link is kept, among successes."});
}

}  // namespace

bool has_network(const Answer& answer) {
  return !answer.links.empty() || (!answer.samples.empty() && !answer.samples[0].links.empty());
}

std::optional<std::string> network_pictures(const Answer& answer) {
  if (!answer.links.empty()) return picture_of_chances(answer);

  Svg svg;
  const size_t shown = std::min(answer.samples.size(), kMostNetworksDrawn);
  const double side = shown == 1 ? 520 : 300;
  double top = Svg::kBelowTitle;
  double bottom = top;
  for (size_t index = 0; index < shown; ++index) {
    const auto& links = answer.samples[index].links;
    const Drawing drawing(links, &std::pair<NetworkLink, bool>::first);
    if (!drawing.fits()) return std::nullopt;

    if (index > 0 && index % 2 == 0) top = bottom + 2 * Svg::kMargin;
    const double left = Svg::kMargin + (index % 2 == 0 ? 0 : side + 5 * Svg::kMargin);
    svg.text({left, top + 4}, {fmt::format("sample {}", index + 1)}, {.color = kFaintInk});
    std::vector<Pen> pens(links.size());
    std::ranges::transform(links, pens.begin(), [](const auto& each) {
      return each.second ? Pen{std::string(palette(0)), 3} : Pen{std::string(kRule), 1};
    });
    bottom = std::max(bottom, drawing.draw(svg, {left + Svg::kMargin, top + 2 * Svg::kMargin}, side, pens));
  }

  std::vector<std::string> remarks;
  if (shown < answer.samples.size())
    remarks.push_back(fmt::format("The first {} of {} samples are shown.", shown, answer.samples.size()));
  return std::move(svg).document(heading(answer), remarks);
}

}  // namespace statesum::report
