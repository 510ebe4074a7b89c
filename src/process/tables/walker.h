// Runs the machine from a row to the next ones, for a whole stretch of points at once.
//
// Each run takes one way through the code. It leaves *branches* for the others: the points at which a test
// comes out differently, and the other options of a narrow draw. A wide draw is one unknown, and ends the
// way.
#pragma once

#include "process/explore/exploration.h"
#include "process/states/snapshot.h"
#include "process/tables/rows.h"

namespace statesum::tables {

// What tells one draw from another.
struct DrawShape {
  Site site = 0;
  uint32_t count = 0;
  Draw::Kind kind = Draw::Kind::items;
  Type about = Type::unbound;

  bool operator==(const DrawShape&) const = default;
};

// A branch is followed by making its draws again. An undecided value may be settled by other draws when x is
// a number than when it is an unknown, so each must be seen to be the same.
struct Branch {
  static constexpr size_t kMostDraws = 3;

  Region::Part part = {Extent::all(), {}};
  std::array<uint32_t, kMostDraws> options = {};  // of the draws on the way there
  std::array<DrawShape, kMostDraws> shapes;
  uint8_t draws = 0;
  bool has_later_options = false;  // of the last of those, which no other branch stands for
  bool is_pointwise = false;       // the way reads x
};

// One way, for all its points.
struct Way {
  static constexpr table::RowId kEnded = UINT32_MAX;
  static constexpr table::RowId kDropped = UINT32_MAX - 1;

  table::Move move;  // without its weight and its scale
  table::Scale scale;
  Value weight;
  Values values;            // the counters if they matter, or the outcome
  Affine options = {0, 1};  // how many it stands for
};

class Walker : private Watcher {
 public:
  Walker(Exploration& exploration, Layout& layout, bool keeps_counters);

  table::RowId row_count() const { return rows_.count(); }

  // Both add to `ways` and `branches`, and may throw Declined, WrongGuess and Failure.
  void start();
  void follow(table::RowId row, Branch branch, int64_t point);

  std::vector<Way> ways;
  std::vector<Branch> branches;

  uint64_t runs() const { return runs_; }

  // Whether the machine could have taken some loop on the way as a clock.
  bool has_met_clock() const { return has_met_clock_; }

 private:
  enum class Stage { before_options, with_options, off_line };

  // What `before` throws at one of the layout's stops.
  struct Stopped {};

  void before(const Frame& frame, uint32_t pc) override;

  bool load(int64_t point);
  void walk(bool is_at_draw);
  Stop run_on();
  Value options_of(const Draw& draw);
  bool postpone();
  bool is_wide() const;
  bool goes_on_in_line() const;
  void take_option(size_t draw);
  void take_wide_draw();
  void deliver(Value card, Value value);
  Stop run_to_stop();
  void add_way(Stop stop, Affine first_option = {});
  void lead_to_row(Way& way, Affine first_option);
  Value in_x_alone(Value value);
  void leave_rest();
  void try_another_way();
  void postpone_if_listed();

  Exploration& exploration_;
  Machine& machine_;
  Store& store_;
  Layout& layout_;
  bool keeps_counters_;
  Region region_;
  Rows rows_;

  // The row that is loaded, at its first draw if all its points are sure to get there.
  table::RowId row_ = 0;
  table::RowId saved_row_ = 0;
  Snapshot saved_run_;
  std::optional<Draw> saved_draw_;

  // The run.
  Branch branch_;
  const Draw* draw_ = nullptr;
  std::optional<std::pair<Value, Affine>> offer_;
  std::vector<Site> sites_;  // of its draws
  uint64_t combinations_ = 1;
  Stage stage_ = Stage::before_options;
  bool may_stop_ = false;  // the machine is running, and past the branch's draws

  // Its wide draw.
  Snapshot at_wide_draw_;
  Site wide_site_ = 0;
  bool has_moving_ends_ = false;
  bool is_of_card_ = false;
  Extent points_at_draw_;
  size_t ways_at_draw_ = 0;

  uint64_t runs_ = 0;
  bool has_met_clock_ = false;
};

}  // namespace statesum::tables
