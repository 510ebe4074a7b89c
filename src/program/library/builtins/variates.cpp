#include "program/library/builtins/variates.h"

#include <cmath>
#include <numbers>

namespace statesum {
namespace {

// Up to here, counting events one by one is quicker than halving.
constexpr int64_t kFewEvents = 16;

}  // namespace

// Box and Muller's method.
double Variates::normal() const {
  const double radius = std::sqrt(2 * exponential());
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

double Variates::exponential() const {
  return -std::log1p(-uniform());
}

// Marsaglia and Tsang's method. A small shape gives numbers that only their logarithm can hold.
double Variates::log_of_gamma(double shape) const {
  if (shape < 1) {
    const double larger = log_of_gamma(shape + 1);
    return larger - exponential() / shape;
  }

  const double center = shape - 1.0 / 3;
  while (true) {
    const double deviate = normal();
    const double step = deviate / std::sqrt(9 * center);
    if (step <= -1) continue;

    const double log_of_cube = 3 * std::log1p(step);
    if (-exponential() < deviate * deviate / 2 + center * (log_of_cube - std::expm1(log_of_cube)))
      return std::log(center) + log_of_cube;
  }
}

double Variates::gamma(double shape) const {
  return shape == 0 ? 0 : std::exp(log_of_gamma(shape));
}

double Variates::beta(double a, double b) const {
  const double first = log_of_gamma(a);
  return 1 / (1 + std::exp(log_of_gamma(b) - first));
}

// By rejection from a normal, which lies above it since 1 - cos(x) >= 2 * (x / pi) ** 2 up to pi.
double Variates::von_mises(double concentration) const {
  constexpr double kPi = std::numbers::pi;
  const bool is_flat = concentration < 1;
  while (true) {
    const double angle = is_flat ? kPi * (2 * uniform() - 1) : normal() * kPi / 2 / std::sqrt(concentration);
    const double half_sine = std::sin(angle / 2);
    const double gap = half_sine * half_sine - (is_flat ? 0 : angle * angle / (kPi * kPi));
    if (std::abs(angle) <= kPi && exponential() >= 2 * concentration * gap) return angle;
  }
}

// It counts the uniforms below the chance. The middle one of them is a beta, and settles half of the others.
int64_t Variates::binomial(int64_t trials, double chance) const {
  int64_t successes = 0;
  while (trials > kFewEvents) {
    const int64_t rank = trials / 2 + 1;
    const double middle = beta(static_cast<double>(rank), static_cast<double>(trials + 1 - rank));
    if (middle < chance) successes += rank;
    trials = middle < chance ? trials - rank : rank - 1;
    chance = middle < chance ? (chance - middle) / (1 - middle) : chance / middle;
  }
  for (; trials > 0; --trials) successes += uniform() < chance ? 1 : 0;
  return successes;
}

// It counts the arrivals within that time. A late arrival is a gamma, and those before it are uniform.
int64_t Variates::poisson(double mean) const {
  int64_t arrivals = 0;
  while (mean > kFewEvents) {
    const auto rank = static_cast<int64_t>(mean * 7 / 8);
    const double time = gamma(static_cast<double>(rank));
    if (time >= mean) return arrivals + binomial(rank - 1, mean / time);
    arrivals += rank;
    mean -= time;
  }
  while ((mean -= exponential()) > 0) ++arrivals;
  return arrivals;
}

}  // namespace statesum
