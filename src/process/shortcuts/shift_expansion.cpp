#include "process/shortcuts/shift_expansion.h"

#include <algorithm>

#include "base/invariant.h"
#include "base/scoped.h"
#include "process/states/header.h"

namespace statesum {
namespace {

// A rule with more edges would save little beside the cost of numbering them.
constexpr size_t kMostEdges = 1024;

// While it lasts, it notes how each successor moves with the state.
class MotionNotes : public Follower, Pinned {
 public:
  MotionNotes(Machine& machine, Successors& successors, std::vector<ShiftTrace::Coordinate> coordinates)
      : trace(machine, std::move(coordinates)), successors_(successors) {
    successors.follower = this;
  }
  ~MotionNotes() override { successors_.follower = nullptr; }

  void save() override { trace.save(); }
  void restore() override { trace.restore(); }
  void note_hidden_reads() override { trace.pin_all(); }

  void note_state() override {
    const std::span<const LiveRegister> fields = successors_.codec().fields_of_bottom_frame();
    if (fields.size() > SplitState::kMostValues) return trace.pin_all();

    trace.pin_upper_frames();
    for (const LiveRegister& field : fields)
      pending_.push_back(trace.motion_within(field.reg, field.lowest, field.highest));
  }

  // Two successors that are equal here need not be so throughout the box.
  void add_edge(LabelId label, bool is_option) override {
    const bool is_full = of_edges.size() == kMostEdges;
    if (is_full) trace.pin_all();

    const bool moves_like_last = is_full || (!of_edges.empty() && pending_ == of_edges.back());
    if (moves_like_last && !is_option) {
      successors_.add_or_repeat(label);
    } else {
      successors_.add_apart(label);
    }
    if (!is_full && successors_.out().size() - successors_.first_edge() > of_edges.size())
      of_edges.push_back(pending_);
    pending_.clear();
  }

  ShiftTrace trace;
  std::vector<Motions> of_edges;

 private:
  Successors& successors_;
  Motions pending_;
};

}  // namespace

size_t ShiftExpansion::expand(std::span<const std::string_view> states) {
  // A rule needs all the edges of the state that it is traced from.
  if (stepper_.scout != nullptr || !expand_one(states[0])) return 0;
  successors_.finish_state();
  return 1;
}

// False if it has done nothing.
bool ShiftExpansion::expand_one(std::string_view state) {
  if (state[1] != kPlain || !split_.read(state, kHeaderSize, successors_.codec())) return false;
  if (const ShiftRule* rule = rules_.find(split_)) {
    rule->apply(split_, successors_.out());
    return true;
  }

  std::vector<ShiftTrace::Coordinate> coordinates = rules_.coordinates_to_trace(split_);
  if (coordinates.empty()) return false;
  trace(state, std::move(coordinates));
  return true;
}

void ShiftExpansion::trace(std::string_view state, std::vector<ShiftTrace::Coordinate> coordinates) {
  successors_.load(state);
  MotionNotes notes(stepper_.machine(), successors_, std::move(coordinates));
  stepper_.expand_loaded(state);
  successors_.close_repeats();

  const auto has_leeway = [](const ShiftTrace::Coordinate& each) { return each.leeway.width() > 0; };
  if (std::ranges::none_of(notes.trace.coordinates(), has_leeway)) return;

  ShiftRule rule(split_, notes.trace);
  SplitState successor;
  for (size_t edge = 0; edge < notes.of_edges.size(); ++edge) {
    const size_t index = successors_.first_edge() + edge;
    const std::string_view bytes = successors_.out().successor(index);
    if (!notes.of_edges[edge].empty()) successor.read(bytes, kHeaderSize, successors_.codec());
    rule.add_edge(bytes, successors_.out().label(index), notes.of_edges[edge], successor, split_);
  }
  STATESUM_INVARIANT(rule.covers(split_));
  rules_.add(split_, std::move(rule));
}

}  // namespace statesum
