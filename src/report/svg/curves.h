// The answers of a range in SVG.
#pragma once

#include <string>
#include <vector>

#include "report/magnitude.h"

namespace statesum::report {

struct Curve {
  struct Term {
    Magnitude x;
    Magnitude y;

    // The ends of bounds. For an exact number both are `y`.
    Magnitude low;
    Magnitude high;
  };

  std::string name;  // empty for a lone curve
  std::vector<Term> terms;

  void add(const Magnitude& x, const Number& number);
};

struct CurveChart {
  std::string title;
  std::string x_name;
  std::string y_name;
  std::vector<Curve> curves;
};

std::string as_svg(const CurveChart& chart);

}  // namespace statesum::report
