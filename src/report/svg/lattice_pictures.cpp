#include "report/svg/lattice_pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/glyphs.h"
#include "report/magnitude.h"
#include "report/sketch.h"
#include "report/svg/svg.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

constexpr size_t kMostPanels = 24;

struct Panel {
  CanvasPoint corner;
  double cell = 0;  // the side of one

  CanvasPoint at(double row, double col) const { return {corner.x + cell * col, corner.y + cell * row}; }
};

// Places panels of one size in rows, each under its caption.
class Panels {
 public:
  Panels(size_t panels, size_t rows, size_t cols) {
    const double room = panels == 1 ? 440 : panels <= 4 && panels != 3 ? 300 : 200;
    cell_ = std::clamp(std::floor(room / std::max(rows, cols)), 6.0, 40.0);
    width_ = std::max(cell_ * cols, 110.0) + 24;
    height_ = cell_ * rows + 38;
    across_ = std::clamp<size_t>(static_cast<size_t>(700 / width_), 1, panels);
    down_ = (panels + across_ - 1) / across_;
  }

  Panel open(Svg& svg, size_t index, const std::string& caption) const {
    const size_t line = index / across_;
    const CanvasPoint corner = {Svg::kMargin + width_ * (index % across_), Svg::kBelowTitle + height_ * line};
    svg.text({corner.x, corner.y + 4}, {fitted(caption, static_cast<size_t>(width_ / 7))},
             {.color = kFaintInk});
    return {{corner.x, corner.y + 18}, cell_};
  }

  double bottom() const { return Svg::kBelowTitle + height_ * down_; }

 private:
  double cell_;
  double width_;
  double height_;
  size_t across_;
  size_t down_;
};

template <class Rows, class Visit>
void for_each_place(const Rows& rows, Visit visit) {
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t col = 0; col < rows[row].size(); ++col) visit(row, col, rows[row][col]);
  }
}

void draw_hole(Svg& svg, const Panel& panel, size_t row, size_t col) {
  svg.line({panel.at(row + 0.35, col + 0.35), panel.at(row + 0.65, col + 0.65)}, kFaintInk, 1);
  svg.line({panel.at(row + 0.35, col + 0.65), panel.at(row + 0.65, col + 0.35)}, kFaintInk, 1);
}

std::vector<std::string> remarks_on(size_t count, std::string_view things) {
  if (count <= kMostPanels) return {};
  return {fmt::format("The first {} of {} {} are shown.", kMostPanels, count, things)};
}

double chance_of(const Cell& cell, const std::string& value) {
  const auto found = std::ranges::find(cell, value, &Outcome::outcome);
  return found == cell.end() ? 0 : Magnitude::of(found->number).in_units_of(0);
}

// Only what is certain is written as 0 or 1.
std::string chance_in_short(const Cell& cell, const std::string& value) {
  if (std::ranges::count(cell, value, &Outcome::outcome) == 0) return "0";
  if (cell.size() == 1) return "1";
  const double chance = chance_of(cell, value);
  return chance < 0.005 ? "<.01" : chance >= 0.995 ? ">.99" : fmt::format("{:.2f}", chance).substr(1);
}

void draw_heat(Svg& svg, const Panel& panel, const Answer& answer, const std::string& value, double darkest) {
  for_each_place(answer.cells, [&](size_t row, size_t col, const Cell& cell) {
    if (cell.empty()) return draw_hole(svg, panel, row, col);
    const double share = chance_of(cell, value) / darkest;
    svg.rectangle(panel.at(row, col), panel.cell, panel.cell, shade(share), "white");
    if (panel.cell < 28) return;
    svg.text(panel.at(row + 0.5, col + 0.5), {chance_in_short(cell, value)},
             {.anchor = "middle", .size = 11, .color = share > 0.6 ? "white" : kInk});
  });
}

// The first value is pale, since it usually stands for an empty cell.
std::string color_of_value(size_t index, size_t count) {
  if (count > 11) return shade(index / (count - 1.0));
  return index == 0 ? "#eeeeee" : std::string(palette(index - 1));
}

void draw_grid(Svg& svg, const Panel& panel, const Sample& sample, const std::vector<std::string>& values) {
  for_each_place(sample.cells, [&](size_t row, size_t col, const std::optional<std::string>& cell) {
    if (!cell) return draw_hole(svg, panel, row, col);
    const size_t index = std::ranges::find(values, *cell) - values.begin();
    svg.rectangle(panel.at(row, col), panel.cell, panel.cell, color_of_value(index, values.size()), "white");
  });
}

void draw_legend(Svg& svg, double top, const std::vector<std::string>& values) {
  CanvasPoint at = {Svg::kMargin, top};
  for (size_t i = 0; i < values.size(); ++i) {
    const Caption label{fitted(values[i], 30)};
    if (at.x + label.width() > 560) at = {Svg::kMargin, at.y + 20};
    svg.rectangle(at, 12, 12, color_of_value(i, values.size()));
    svg.text({at.x + 17, at.y + 6}, label);
    at.x += label.width() + 34;
  }
}

void draw_strokes(Svg& svg, const Panel& panel, const Sample& sample, std::string_view color,
                  double thickness) {
  for (const Stroke& stroke : strokes_of(sample)) {
    const size_t end_row = stroke.row + (stroke.downwards ? stroke.length : 0);
    const size_t end_col = stroke.col + (stroke.downwards ? 0 : stroke.length);
    svg.line({panel.at(stroke.row / 2.0, stroke.col / 2.0), panel.at(end_row / 2.0, end_col / 2.0)}, color,
             thickness);
  }
}

void draw_tiling(Svg& svg, const Panel& panel, const Sample& sample) {
  for_each_place(sample.cells, [&](size_t row, size_t col, const std::optional<std::string>& cell) {
    if (!cell) return draw_hole(svg, panel, row, col);
    const std::string_view color = palette(tile_at(sample, row, col));
    svg.rectangle(panel.at(row, col), panel.cell, panel.cell, color, color);
  });
  draw_strokes(svg, panel, sample, kInk, std::max(1.0, panel.cell / 14));
}

void draw_edges(Svg& svg, const Panel& panel, const Sample& sample) {
  for_each_place(sample.cells, [&](size_t row, size_t col, const std::optional<std::string>& cell) {
    if (!cell) return draw_hole(svg, panel, row, col);
    svg.dot(panel.at(row + 0.5, col + 0.5), panel.cell / 12, "#bbbbbb");
  });
  draw_strokes(svg, panel, sample, palette(0), panel.cell / 4);
}

}  // namespace

void draw_color_bar(Svg& svg, double top, double darkest) {
  constexpr int kSteps = 40;
  constexpr double kStep = 5;
  for (int i = 0; i < kSteps; ++i) {
    const std::string color = shade(i / (kSteps - 1.0));
    svg.rectangle({Svg::kMargin + kStep * i, top}, kStep, 10, color, color);
  }
  svg.text({Svg::kMargin, top + 21}, {"0"}, {.size = 11});
  svg.text({Svg::kMargin + kStep * kSteps, top + 21}, {Magnitude::of(darkest).rounded()},
           {.anchor = "end", .size = 11});
}

std::optional<std::string> heat_maps(const Answer& answer) {
  std::vector<std::string> values;
  bool modular = false;
  for_each_cell_value(answer, [&](size_t, size_t, const Outcome& value) {
    if (std::ranges::count(values, value.outcome) == 0) values.push_back(value.outcome);
    modular |= value.number.kind == Number::Kind::residue;
  });
  if (values.empty() || modular) return std::nullopt;

  sort_values(values);
  if (values.size() == 2) values.erase(values.begin());
  const std::vector<std::string> remarks = remarks_on(values.size(), "values");
  values.resize(std::min(values.size(), kMostPanels));

  double darkest = 1e-300;
  for_each_place(answer.cells, [&](size_t, size_t, const Cell& cell) {
    for (const std::string& value : values) darkest = std::max(darkest, chance_of(cell, value));
  });

  Svg svg;
  const Panels layout(values.size(), answer.cells.size(), answer.cells[0].size());
  for (size_t i = 0; i < values.size(); ++i)
    draw_heat(svg, layout.open(svg, i, "the chance of " + values[i]), answer, values[i], darkest);
  draw_color_bar(svg, layout.bottom() - 6, darkest);
  return std::move(svg).document(heading(answer), remarks);
}

std::optional<std::string> sample_pictures(const Answer& answer) {
  std::vector<Sample> shown;
  size_t lattices = 0;
  size_t rows = 0;
  size_t cols = 0;
  for (const Sample& sample : answer.samples) {
    if (!has_cells(sample) || ++lattices > kMostPanels) continue;
    shown.push_back(sample);
    rows = std::max(rows, sample.cells.size());
    cols = std::max(cols, sample.cells[0].size());
  }
  if (shown.empty()) return std::nullopt;

  Svg svg;
  const Panels layout(shown.size(), rows, cols);
  const std::vector<std::string> values = grid_values(shown);
  for (size_t i = 0; i < shown.size(); ++i) {
    const Panel panel = layout.open(svg, i, fmt::format("sample {}", i + 1));
    if (shown[i].lattice == Sample::Lattice::grid) draw_grid(svg, panel, shown[i], values);
    if (shown[i].lattice == Sample::Lattice::tiling) draw_tiling(svg, panel, shown[i]);
    if (shown[i].lattice == Sample::Lattice::edges) draw_edges(svg, panel, shown[i]);
  }
  draw_legend(svg, layout.bottom() - 6, values);
  return std::move(svg).document(heading(answer), remarks_on(lattices, "samples"));
}

}  // namespace statesum::report
