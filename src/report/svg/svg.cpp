#include "report/svg/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/glyphs.h"

namespace statesum::report {
namespace {

constexpr size_t kLongestText = 110;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : fitted(text, kLongestText)) {
    if (c == '<' || c == '>' || c == '&') {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

}  // namespace

std::string_view palette(size_t index) {
  constexpr auto kColors =
      std::to_array<std::string_view>({"#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377",
                                       "#ee7733", "#009988", "#999999", "#332288"});
  return kColors[index % kColors.size()];
}

std::string shade(double share) {
  constexpr std::array<std::array<double, 3>, 3> kStops = {{{247, 250, 254}, {100, 165, 210}, {10, 45, 105}}};
  const double along = 2 * std::clamp(share, 0.0, 1.0);
  const size_t stop = along < 1 ? 0 : 1;

  std::string color = "#";
  for (size_t channel = 0; channel < 3; ++channel) {
    const double level = std::lerp(kStops[stop][channel], kStops[stop + 1][channel], along - stop);
    color += fmt::format("{:02x}", std::lround(level));
  }
  return color;
}

double Caption::width(double size) const {
  return size * (0.58 * std::min(display_width(text), kLongestText) + 0.45 * raised.size());
}

void Svg::rectangle(CanvasPoint corner, double width, double height, std::string_view fill,
                    std::string_view outline) {
  shapes_ += fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\" stroke=\"{}\"/>\n",
      corner.x, corner.y, width, height, fill, outline);
  cover({corner.x + width, corner.y + height});
}

void Svg::dot(CanvasPoint center, double radius, std::string_view fill) {
  shapes_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\"/>\n", center.x,
                         center.y, radius, fill);
  cover({center.x + radius, center.y + radius});
}

void Svg::line(const std::vector<CanvasPoint>& points, std::string_view color, double thickness) {
  std::string path;
  std::string previous;
  for (const CanvasPoint& point : points) {
    std::string place = fmt::format("{:.1f},{:.1f}", point.x, point.y);
    if (place != previous) path.append(path.empty() ? "" : " ").append(place);
    previous = std::move(place);
    cover(point);
  }
  shapes_ += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1f}\"/>\n",
                         path, color, thickness);
}

void Svg::text(CanvasPoint at, const Caption& label, const Lettering& lettering) {
  const std::string turn =
      lettering.upwards ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", at.x, at.y) : "";
  const std::string raised =
      label.raised.empty() ? ""
                           : fmt::format(R"(<tspan dy="-5" font-size="9">{}</tspan>)", escaped(label.raised));
  shapes_ += fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:.0f}\" text-anchor=\"{}\" fill=\"{}\"{}>{}{}</text>\n",
      at.x, at.y + 0.35 * lettering.size, lettering.size, lettering.anchor, lettering.color, turn,
      escaped(label.text), raised);

  const double share_on_right = lettering.anchor == "start" ? 1 : lettering.anchor == "middle" ? 0.5 : 0;
  if (!lettering.upwards)
    cover({at.x + share_on_right * label.width(lettering.size), at.y + lettering.size / 2});
}

std::string Svg::document(const std::string& title, const std::vector<std::string>& remarks) && {
  text({kMargin, 22}, {title}, {.size = 14});
  for (const std::string& remark : remarks)
    text({kMargin, extent_.y + 14}, {remark}, {.size = 11, .color = kFaintInk});

  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
      "viewBox=\"0 0 {0:.0f} {1:.0f}\" font-family=\"Helvetica, Arial, sans-serif\" "
      "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
      "<title>{2}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}</svg>\n",
      extent_.x + kMargin, extent_.y + kMargin, escaped(title), shapes_);
}

void Svg::cover(CanvasPoint point) {
  extent_ = {std::max(extent_.x, point.x), std::max(extent_.y, point.y)};
}

}  // namespace statesum::report
