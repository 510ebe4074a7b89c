#include "cli/plot.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "cli/console/complaint.h"
#include "report/glyphs.h"
#include "report/svg/pictures.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

constexpr double kMostPoints = 1e6;

Error cannot_write(const std::string& path, int cause, Error::Kind kind = Error::Kind::fault) {
  return complaint(fmt::format("cannot write the plot to {}: {}", path, std::strerror(cause)), "", kind);
}

// Leaves the file as it is, so that a command that fails destroys no earlier picture.
void check_writable(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw cannot_write(path, EISDIR);
  if (access(path.c_str(), W_OK) == 0) return;

  const std::filesystem::path folder = std::filesystem::path(path).parent_path() / ".";
  if (errno != ENOENT || access(folder.c_str(), W_OK | X_OK) != 0) throw cannot_write(path, errno);
}

void check_has_picture(const Command& command, const std::vector<Range>& ranges) {
  if (command.options.modulus)
    throw complaint("--plot cannot draw residues", "leave out --mod, or use --float");

  const std::string_view name = report::name_of(command.question);
  if (command.options.policy && ranges.empty()) return;
  if (command.question == Question::dist || command.question == Question::marginals ||
      command.question == Question::sample) {
    if (ranges.empty()) return;
    throw complaint(fmt::format("--plot draws one `{}`, not a range of them", name),
                    "give each parameter one value");
  }
  if (ranges.empty() || ranges.size() > 2) {
    throw complaint(fmt::format("--plot needs one or two ranges to draw `{}` as a curve", name),
                    "give a range such as `n=1..20`, or plot `dist`");
  }

  double points = 1;
  for (const Range& range : ranges) points *= range.length;
  if (points > kMostPoints)
    throw complaint("--plot draws at most a million points", "take longer steps, as in `n=1..10**9:10**6`");
}

// An axis could not tell 10**18 from its neighbors, so such a range is measured from its start.
bool is_far_from_zero(const Range& range) {
  const long double start = report::Magnitude::read(range.first)->exponent;
  const long double step = report::Magnitude::read(range.step)->exponent;
  return start - step >= 6;
}

std::string axis_name(const Range& range) {
  if (!is_far_from_zero(range)) return range.label();
  const bool negative = range.first.starts_with('-');
  return fmt::format("{} {} {}", range.label(), negative ? "+" : "−", range.first.substr(negative ? 1 : 0));
}

report::Magnitude position(const Range& range, int64_t index) {
  const Range shown{.first = is_far_from_zero(range) ? "0" : range.first, .step = range.step};
  return report::Magnitude::read(shown.at(index)).value();
}

}  // namespace

Plot::Plot(const Command& command, const SettingList& settings) : command_(command), settings_(settings) {
  check_has_picture(command, settings.ranges());
  check_writable(command.plot);
}

void Plot::add(const Answer& answer) {
  if (settings_.ranges().empty()) {
    picture_ = report::as_svg(answer);
  } else {
    add_to_curves(answer);
  }
}

void Plot::add_to_curves(const Answer& answer) {
  const std::vector<Range>& ranges = settings_.ranges();
  if (chart_.curves.empty()) {
    const std::string outcome = report::fitted(command_.options.outcome, 20);
    const std::string_view question = report::name_of(answer.question);
    chart_.title = settings_.heading_of_all(answer);
    chart_.x_name = axis_name(ranges.back());
    chart_.y_name = outcome.empty() ? std::string(question) : fmt::format("{} of {}", question, outcome);
  }

  const report::Magnitude x = position(ranges.back(), settings_.place().back());
  const std::string name =
      ranges.size() == 2 ? fmt::format("{}={}", ranges[0].label(), ranges[0].at(settings_.place()[0])) : "";
  if (answer.number) curve_named(name).add(x, *answer.number);
  for (size_t part = 0; part < answer.parts.size(); ++part)
    curve_named(fmt::format("{}{}[{}]", name, name.empty() ? "" : " ", part)).add(x, answer.parts[part]);
}

report::Curve& Plot::curve_named(const std::string& name) {
  std::vector<report::Curve>& curves = chart_.curves;
  const auto found = std::ranges::find(curves.rbegin(), curves.rend(), name, &report::Curve::name);
  return found != curves.rend() ? *found : curves.emplace_back(report::Curve{name});
}

void Plot::save() const {
  if (!picture_ && chart_.curves.empty() && command_.options.policy) {
    throw complaint(
        "--plot cannot draw this policy",
        "a chart shows two variables of up to 400 values each, in up to 12 panels for the others; use --csv");
  }
  if (!picture_ && chart_.curves.empty()) {
    throw complaint("--plot has nothing to draw for this answer",
                    command_.question == Question::sample
                        ? "only samples with the cells of a grid, a tiling or edges have a picture"
                        : "it has no outcomes or cells");
  }

  const std::string text = picture_ ? *picture_ : report::as_svg(chart_);
  std::FILE* file = std::fopen(command_.plot.c_str(), "wb");
  if (file == nullptr) throw cannot_write(command_.plot, errno);
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) != 0 || !written) throw cannot_write(command_.plot, errno, Error::Kind::limit);
}

}  // namespace statesum::cli
