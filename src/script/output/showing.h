// Makes text of a script's estimates, and passes its output on a line at a time.
//
// Each operand of a conversion to text is *shown*: an estimate in it becomes a Type::figure, which formats as
// a number. The text is then *reported*: it becomes a phrase, which remembers those estimates until it is
// written.
#pragma once

#include <functional>
#include <map>
#include <set>
#include "script/output/watching.h"

namespace statesum::script {

struct Line {
  std::string text;
  std::vector<Figure> figures;
};

class Showing {
 public:
  Showing(Estimates& estimates, Watching& watching, std::function<void(const Line&)> on_line)
      : estimates_(estimates), store_(estimates.store), watching_(watching), on_line_(std::move(on_line)) {}

  // The built-ins of those names. `as_items` is for the items that are joined, or spread over a call.
  Value shown(Machine& machine, Value value, bool as_items);
  Value reported(Machine& machine, Value text);
  void write(Machine& machine, Value text);

  // That text is not run pass by pass, so it is not known how often it shows what it does.
  void note_left_out(const std::vector<Span>& text);
  // The part is being left, and with it the text that it was making.
  void abandon(const Parts::Running& running);

  std::string_view open_line() const { return line_.text; }
  // Passes on a last line that has no end.
  void finish();

  // The unknown values that would have depended on draws, had statesum been able to work them out.
  std::set<uint64_t> lost_estimates;

  size_t figures_written() const { return figures_written_; }
  // Why the first estimate that is missing could not be had.
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  // One operand, as it is being shown.
  struct Operand {
    Span span;
    size_t depth;
    std::optional<size_t> time;  // how often it has been shown before, if that is known

    Values figures;
    bool is_plain = true;

    std::vector<size_t> path;  // to the item that is being shown
    std::string subscripts;
  };

  bool depends_on_run(Value value);
  Value show(Value value, Operand& operand);
  Value show_items(Value container, Operand& operand);
  Value show_statistic(Value statistic, Operand& operand);
  Value show_unknown(Value unknown, Operand& operand);
  Value show_by_watching(Operand& operand);
  Value show_watched(const Watched& watched, Operand& operand);
  Value add_figure(Figure figure, Operand& operand, Value in_text = Value());
  Value stand_for(std::string_view text, Operand& operand);
  std::optional<Figure> figure_of(Value statistic);
  std::optional<size_t> count_time(Span operand);
  std::optional<Values> take_pending(Machine& machine);

  Estimates& estimates_;
  Store& store_;
  Watching& watching_;
  std::function<void(const Line&)> on_line_;

  using Key = std::tuple<const SourceFile*, uint32_t, uint32_t>;
  std::map<Key, size_t> times_;
  std::set<Key> left_out_;
  std::set<Key> out_of_step_;  // shown in a loop over a histogram, whose passes a run need not share
  std::vector<Operand> pending_;

  std::set<std::pair<std::string, std::string>> legends_;  // marks that have been shown, and not written yet
  Line line_;
  size_t figures_written_ = 0;
  std::optional<Failure> failure_;
};

}  // namespace statesum::script
