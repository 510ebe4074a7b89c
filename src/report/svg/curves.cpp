#include "report/svg/curves.h"

#include "report/glyphs.h"
#include "report/svg/axes.h"

namespace statesum::report {
namespace {

constexpr size_t kMostDots = 60;
constexpr size_t kMostNamed = 16;

// What the reader has to be told about the marks.
struct Marks {
  bool arrows = false;
  bool whiskers = false;
};

std::string color_of_curve(size_t index, size_t count) {
  return count <= 10 ? std::string(palette(index)) : shade(0.25 + 0.75 * index / (count - 1));
}

void draw_arrow(Svg& svg, CanvasPoint tip, bool upwards, std::string_view color) {
  const double tail = tip.y + (upwards ? 7 : -7);
  svg.line({{tip.x - 4, tail}, tip, {tip.x + 4, tail}}, color, 1.8);
}

void draw_curve(Svg& svg, const PlotFrame& frame, const Curve& curve, std::string_view color, Marks& marks) {
  std::vector<std::vector<CanvasPoint>> stretches(1);
  for (const Curve::Term& term : curve.terms) {
    const CanvasPoint point = frame.place(term.x, term.y);
    if (!term.y.is_finite()) {
      draw_arrow(svg, point, term.y.mantissa > 0, color);
      marks.arrows = true;
      stretches.emplace_back();
      continue;
    }

    stretches.back().push_back(point);
    const CanvasPoint low = frame.place(term.x, term.low);
    const CanvasPoint high = frame.place(term.x, term.high);
    if (low.y - high.y < 1) continue;
    svg.line({low, high}, color, 1);
    marks.whiskers = true;
  }

  for (const std::vector<CanvasPoint>& stretch : stretches) {
    if (stretch.size() > 1) svg.line(stretch, color, 1.8);
    if (stretch.size() > 1 && curve.terms.size() > kMostDots) continue;
    for (const CanvasPoint& point : stretch) svg.dot(point, 2.6, color);
  }
}

// Many curves shade into each other, so naming some of them is enough.
void draw_legend(Svg& svg, double left, const std::vector<Curve>& curves) {
  const size_t stride = (curves.size() + kMostNamed - 1) / kMostNamed;
  double y = Svg::kBelowTitle + 6;
  for (size_t i = 0; i < curves.size(); i += stride) {
    if (curves[i].name.empty()) continue;
    svg.line({{left, y}, {left + 18, y}}, color_of_curve(i, curves.size()), 2.4);
    svg.text({left + 24, y}, {fitted(curves[i].name, 36)});
    y += 18;
  }
}

}  // namespace

void Curve::add(const Magnitude& x, const Number& number) {
  const Magnitude y = Magnitude::of(number);
  terms.push_back({x, y, Magnitude::read(number.low).value_or(y), Magnitude::read(number.high).value_or(y)});
}

std::string as_svg(const CurveChart& chart) {
  std::vector<Magnitude> xs;
  std::vector<Magnitude> ys;
  for (const Curve& curve : chart.curves) {
    for (const Curve::Term& term : curve.terms) {
      xs.push_back(term.x);
      ys.push_back(term.y);
    }
  }

  Svg svg;
  const PlotFrame frame(svg, Axis::linear(chart.x_name, xs, Axis::Ends::at_the_values, /*whole=*/true),
                        Axis::suited_to(chart.y_name, ys));
  Marks marks;
  for (size_t i = 0; i < chart.curves.size(); ++i)
    draw_curve(svg, frame, chart.curves[i], color_of_curve(i, chart.curves.size()), marks);
  draw_legend(svg, frame.right() + 20, chart.curves);

  std::vector<std::string> remarks;
  if (marks.arrows) remarks.emplace_back("An arrowhead marks an infinite value.");
  if (marks.whiskers) remarks.emplace_back("An upright line spans the bounds, as far as the frame reaches.");
  return std::move(svg).document(chart.title, remarks);
}

}  // namespace statesum::report
