// The pieces that every form of output is made of.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "statesum/statesum.h"

namespace statesum::report {

struct QuestionName {
  Question question;
  std::string_view name;
  std::string_view meaning;
};

inline constexpr auto kQuestions = std::to_array<QuestionName>({
    {Question::run, "run", "the script's own output, with exact values in place of its estimates"},
    {Question::count, "count", "the number of runs that succeed"},
    {Question::total, "total", "the summed weight of the runs that succeed"},
    {Question::prob, "prob", "the chance of success"},
    {Question::mean, "mean", "the mean of the outcome"},
    {Question::variance, "variance", "the variance of the outcome"},
    {Question::dist, "dist", "each outcome's chance"},
    {Question::max, "max", "the largest outcome, and how many runs reach it"},
    {Question::min, "min", "the smallest outcome, and how many runs reach it"},
    {Question::marginals, "marginals",
     "the chance of each value of each cell, or of each link, among successes"},
    {Question::sample, "sample", "successes, drawn exactly by their weight"},
    {Question::recurrence, "recurrence",
     "the proved linear recurrence in a length, and the generating function"},
    {Question::growth, "growth", "the factor by which the answer grows with a length"},
    {Question::explain, "explain", "the method and its cost, without solving"},
});

std::string_view name_of(Question question);

// Nothing unless all of the text is an integer that fits.
std::optional<int64_t> as_int64(std::string_view text);

// After some 60 characters.
std::string cut_short(const std::string& text);

// "prob power_grid(m=3, n=3)". Long values are cut short.
std::string heading(const Answer& answer);

// The fraction, the residue, the middle of the bounds, or the estimate.
const std::string& bare(const Number& number);

// "= 1/3 ≈ 0.333333333333", "= 5 (mod 7)", "≈ 0.7, between 0.69 and 0.71" or "≈ 0.7 ± 0.01".
std::string stated(const Number& number);

// Whether it is bounds or an estimate.
inline bool is_rough(const Number& number) {
  return number.kind == Number::Kind::bounds || number.kind == Number::Kind::estimate;
}

// Empty unless the answer is simulated.
std::string trials_of(const Answer& answer);

// Whether a leftover share is worth a mention: it is there, and not exactly 0.
bool is_above_zero(const std::optional<Number>& number);

// "(u, v)"
inline std::string written(const NetworkLink& link) {
  return "(" + link.from + ", " + link.to + ")";
}

// Those of a sampled network, each as it is written.
std::vector<std::string> kept_links(const Sample& sample);

// Calls `visit(row, col, value)` for the values of `marginals`.
template <class Visit>
void for_each_cell_value(const Answer& answer, Visit visit) {
  for (size_t row = 0; row < answer.cells.size(); ++row) {
    for (size_t col = 0; col < answer.cells[row].size(); ++col) {
      for (const Outcome& value : answer.cells[row][col]) visit(row, col, value);
    }
  }
}

using Rows = std::vector<std::vector<std::string>>;

// Lines up columns. It remembers their widths, so a table can be printed a few rows at a time.
class Columns {
 public:
  enum class Side { left, right };

  explicit Columns(Side side) : side_(side) {}

  std::string lines(const Rows& rows, std::string_view indent);

 private:
  Side side_;
  std::vector<size_t> widths_;
};

}  // namespace statesum::report
