// An SVG document, built a shape at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statesum::report {

constexpr std::string_view kInk = "#222222";
constexpr std::string_view kFaintInk = "#666666";
constexpr std::string_view kRule = "#e2e2e2";

// Colors that are easy to tell apart, also with color blindness. They repeat after the tenth.
std::string_view palette(size_t index);

// From nearly white at 0 to dark blue at 1.
std::string shade(double share);

struct CanvasPoint {
  double x = 0;
  double y = 0;
};

struct Lettering {
  std::string_view anchor = "start";  // or "middle", or "end"
  double size = 12;
  std::string_view color = kInk;
  bool upwards = false;
};

// A text, perhaps with a raised ending as in a power of ten.
struct Caption {
  std::string text;
  std::string raised;

  // An estimate, since the viewer picks the font.
  double width(double size = 12) const;
};

class Svg {
 public:
  static constexpr double kMargin = 16;
  static constexpr double kBelowTitle = 46;

  void rectangle(CanvasPoint corner, double width, double height, std::string_view fill,
                 std::string_view outline = "none");
  void dot(CanvasPoint center, double radius, std::string_view fill);
  void line(const std::vector<CanvasPoint>& points, std::string_view color, double thickness);

  // The point is level with the middle of the letters.
  void text(CanvasPoint at, const Caption& label, const Lettering& lettering = {});

  // The page is as large as what was drawn, with the title above it and the remarks below.
  std::string document(const std::string& title, const std::vector<std::string>& remarks = {}) &&;

 private:
  void cover(CanvasPoint point);

  std::string shapes_;
  CanvasPoint extent_{0, kBelowTitle};
};

}  // namespace statesum::report
