#include "process/shortcuts/segments.h"

#include "process/shortcuts/lines.h"

namespace statesum {
namespace {

// An edge from the machine costs as much here as a few do in Explorer, so there must be far fewer.
constexpr uint64_t kFreeEffort = 4096;
constexpr uint64_t kStatesPerEffort = 2;

// It bounds the time that is lost on states without end.
constexpr uint64_t kMostSegmentedStates = 1 << 26;
constexpr uint64_t kBytesPerSegmentedState = 100;

class SegmentExplorer {
 public:
  SegmentExplorer(Machine& machine, Source& source)
      : budget_(machine.store().budget()),
        lines_(machine, source),
        most_states_(std::min(kMostSegmentedStates, budget_.memory_left() / kBytesPerSegmentedState)) {}

  bool explore(std::string_view start) {
    reach(lines_.locate(start), 1);

    // The list grows on the way.
    for (size_t next = 0; next < segments_.size();) {
      const Segment segment = segments_[next++];
      const Place place = place_of(lines_.state_at(segment.first));
      if (place != Place::open && place != Place::end) return false;
      if (place == Place::end) ends_.push_back({segment.node, lines_.state_at(segment.first)});
      if (!follow(segment)) return false;
    }
    return true;
  }

  Stage stage() && {
    Stage stage = {.entries = {{0, 0}}, .ends = std::move(ends_)};
    for (const Lines::Stretch& stretch : stretches_) add_nodes(stretch, stage.graph);
    return stage;
  }

 private:
  // States in a row on a line, which are nodes in a row too.
  struct Segment {
    Lines::Point first;
    int64_t length;
    NodeId node;
  };

  bool follow(const Segment& segment) {
    for (int64_t done = 0; done < segment.length; done += stretches_.back().length) {
      if (states_ > most_states_ || lines_.effort() > kFreeEffort + expanded_ / kStatesPerEffort)
        return false;
      budget_.progress("finding states", static_cast<double>(states_));

      const Lines::Stretch& stretch = stretches_.emplace_back(
          lines_.stretch_from({segment.first.line, segment.first.at + done}, segment.length - done));
      expanded_ += stretch.length;
      for (const Lines::Move& move : stretch.moves) reach(move.to, move.step == 0 ? 1 : stretch.length);
    }
    return true;
  }

  // Adds segments for those of the states that are new. A window leads through the rest of its block.
  void reach(Lines::Point first, int64_t length) {
    int64_t low = first.at;
    int64_t end = first.at + length;
    if (const std::optional<Window>& window = lines_.window_of(first.line)) {
      if (window->rises) end = ((end - 1) | (window->block - 1)) + 1;
      if (!window->rises) low &= -window->block;
    }

    while (low < end) {
      const auto next = by_end_.upper_bound({first.line, low});
      const Segment* known =
          next != by_end_.end() && next->first.first == first.line ? &segments_[next->second] : nullptr;
      if (known != nullptr && known->first.at <= low) {
        low = known->first.at + known->length;
        continue;
      }

      const int64_t gap_end = known != nullptr ? std::min(end, known->first.at) : end;
      by_end_[{first.line, gap_end}] = segments_.size();
      segments_.push_back({{first.line, low}, gap_end - low, static_cast<NodeId>(states_)});
      states_ += gap_end - low;
      low = gap_end;
    }
  }

  // Goes in pieces along which each move stays in one segment.
  void add_nodes(const Lines::Stretch& stretch, Graph& graph) const {
    constexpr int64_t kNodesPerPoll = 1 << 16;
    std::vector<NodeId> targets(stretch.moves.size());

    for (int64_t done = 0; done < stretch.length;) {
      budget_.poll();
      int64_t count = std::min(stretch.length - done, kNodesPerPoll);
      for (size_t i = 0; i < targets.size(); ++i) {
        const Lines::Move& move = stretch.moves[i];
        const int64_t at = move.to.at + move.step * done;
        const Segment& segment = segments_[by_end_.upper_bound({move.to.line, at})->second];
        targets[i] = segment.node + (at - segment.first.at);
        if (move.step == 1) count = std::min(count, segment.first.at + segment.length - at);
      }

      for (int64_t node = 0; node < count; ++node) {
        for (size_t i = 0; i < targets.size(); ++i)
          graph.add_edge(targets[i] + stretch.moves[i].step * node, stretch.moves[i].label);
        graph.finish_node();
      }
      done += count;
    }
  }

  Budget& budget_;
  Lines lines_;
  uint64_t most_states_;

  std::vector<Segment> segments_;                           // in the order of their nodes
  std::map<std::pair<Lines::Id, int64_t>, size_t> by_end_;  // one past the last state
  std::vector<Lines::Stretch> stretches_;                   // in the order of their nodes
  std::vector<Stage::End> ends_;
  uint64_t states_ = 0;
  uint64_t expanded_ = 0;
};

}  // namespace

std::optional<Stage> explore_in_segments(Machine& machine, Source& source, std::string_view start) {
  SegmentExplorer explorer(machine, source);
  try {
    if (!explorer.explore(start)) return std::nullopt;
  } catch (const Lines::TooManyMoves&) {
    return std::nullopt;
  }
  return std::move(explorer).stage();
}

}  // namespace statesum
