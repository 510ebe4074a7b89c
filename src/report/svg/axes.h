// The scales of a chart, and the frame that shows them.
#pragma once

#include <string>
#include <vector>

#include "report/magnitude.h"
#include "report/svg/svg.h"

namespace statesum::report {

class Axis {
 public:
  enum class Ends { at_the_values, at_ticks };

  struct Tick {
    double share = 0;
    Caption label;
  };

  // Each scale spans the finite values. With `whole`, ticks fall on integers.
  static Axis linear(std::string name, const std::vector<Magnitude>& values, Ends ends, bool whole = false);

  // Logarithmic if most values would otherwise be lost beside the largest.
  static Axis suited_to(std::string name, const std::vector<Magnitude>& values);

  // From 0 at the low end to 1 at the high end, which is also where infinite values go.
  double share(const Magnitude& value) const;

  const Caption& name() const { return name_; }
  const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  static Axis logarithmic(std::string name, const std::vector<Magnitude>& values, long double least_log,
                          long double greatest_log);

  long double coordinate(const Magnitude& value) const;
  void add_tick(long double coordinate, Caption label);

  Caption name_;
  std::vector<Tick> ticks_;
  bool logarithmic_ = false;

  // The power of ten that is the unit of a linear scale. On a logarithmic one, it is the power that 0 stands
  // in for, one tick below the least size; negative values are mirrored there.
  long double power_ = 0;

  long double low_ = 0;
  long double high_ = 1;
};

class PlotFrame {
 public:
  static constexpr double kWidth = 520;
  static constexpr double kHeight = 300;

  // Draws both axes.
  PlotFrame(Svg& svg, Axis across, Axis up);

  CanvasPoint place(const Magnitude& x, const Magnitude& y) const;
  double right() const { return left_ + kWidth; }

 private:
  Axis across_;
  Axis up_;
  double left_ = 0;
};

}  // namespace statesum::report
