// A *line* is the states that differ only in the integer that a wide draw is added to. Along a line, long
// stretches of states have the same edges, shifted.
#pragma once

#include <deque>
#include <map>

#include "engine/source.h"
#include "process/shortcuts/windows.h"
#include "program/machine/lanes.h"

namespace statesum {

class Lines {
 public:
  using Id = uint32_t;

  // A state that is on no line has one to itself, and is at 0.
  struct Point {
    Id line;
    int64_t at;
  };

  // The edge of a stretch's first state. Those of the others go `step` further each.
  struct Move {
    Point to;
    int64_t step;  // 0 or 1
    LabelId label;
  };

  struct Stretch {
    int64_t length = 1;
    std::vector<Move> moves;
  };

  // Thrown for a state that has thousands of edges.
  struct TooManyMoves {};

  Lines(Machine& machine, Source& source) : machine_(machine), source_(source), codec_(machine) {}

  Point locate(std::string_view state);
  std::string state_at(Point point) const;
  const std::optional<Window>& window_of(Id line) const { return lines_[line].window; }

  // A stretch that begins at `first` and has at most `most` states, all of which some run reaches.
  Stretch stretch_from(Point first, int64_t most);

  // How many states the machine has expanded, and their edges.
  uint64_t effort() const { return effort_; }

 private:
  struct Line {
    std::string before;  // the bytes around the integer
    std::string after;
    std::optional<Window> window;

    Program::Location place = {};
    Operand reg = kNoOperand;
    Values registers;  // of any of its states
  };

  bool split(std::string_view state, Line& line, int64_t& at);
  std::vector<Move> moves_from(Point point);
  bool find_steps(Point first, std::vector<Move>& moves);
  bool has_moves(Point first, int64_t distance, const std::vector<Move>& moves);
  int64_t within_blocks(const std::vector<Move>& moves, int64_t most) const;
  int64_t running_alike(Point first, int64_t most);

  Machine& machine_;
  Source& source_;
  StateCodec codec_;
  std::unique_ptr<Lanes> lanes_;
  Transitions transitions_;

  std::deque<Line> lines_;
  std::map<std::pair<std::string, std::string>, Id> ids_;
  uint64_t effort_ = 0;
};

}  // namespace statesum
