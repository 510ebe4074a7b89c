// Expands a state by a shift rule, or traces the machine on it to make one.

#include "process/process_source.h"

namespace statesum {
namespace {

// A rule with more edges would save little beside the cost of numbering them.
constexpr size_t kMostEdges = 1024;

}  // namespace

// False if it has done nothing.
bool ProcessSource::expand_by_shifts(std::string_view state) {
  if (!options_.with_shortcuts || !takes(Shortcut::shift_rules) || state[1] != kPlain ||
      !split_.read(state, kHeaderSize, codec_))
    return false;

  if (const ShiftRule* rule = rules_.find(split_)) {
    rule->apply(split_, *out_);
    return true;
  }

  std::vector<ShiftTrace::Coordinate> coordinates = rules_.coordinates_to_trace(split_);
  if (coordinates.empty()) return false;
  trace_state(state, std::move(coordinates));
  return true;
}

void ProcessSource::trace_state(std::string_view state, std::vector<ShiftTrace::Coordinate> coordinates) {
  load(state);
  Tracing tracing(*this, std::move(coordinates));
  expand_loaded(state);
  close_repeats();

  const auto has_leeway = [](const ShiftTrace::Coordinate& each) { return each.leeway.width() > 0; };
  if (std::ranges::none_of(tracing.trace.coordinates(), has_leeway)) return;

  ShiftRule rule(split_, tracing.trace);
  SplitState successor;
  for (size_t edge = 0; edge < tracing.of_edges.size(); ++edge) {
    const std::string_view bytes = out_->successor(first_edge_ + edge);
    if (!tracing.of_edges[edge].empty()) successor.read(bytes, kHeaderSize, codec_);
    rule.add_edge(bytes, out_->label(first_edge_ + edge), tracing.of_edges[edge], successor, split_);
  }
  rules_.add(split_, std::move(rule));
}

ProcessSource::Tracing::Tracing(ProcessSource& owner, std::vector<ShiftTrace::Coordinate> coordinates)
    : source(owner), trace(owner.machine_, std::move(coordinates)) {
  source.tracing_ = this;
}

ProcessSource::Tracing::~Tracing() {
  source.tracing_ = nullptr;
}

// It comes before the codec, which may change the run as it writes.
void ProcessSource::Tracing::note_state() {
  const std::span<const LiveRegister> fields = source.codec_.fields_of_bottom_frame();
  if (fields.size() > SplitState::kMostValues) return trace.pin_all();

  trace.pin_upper_frames();
  for (const LiveRegister& field : fields)
    pending.push_back(trace.motion_within(field.reg, field.lowest, field.highest));
}

// Two successors that are equal here need not be so throughout the box.
void ProcessSource::Tracing::add_edge(LabelId label, bool is_option) {
  const bool is_full = of_edges.size() == kMostEdges;
  if (is_full) trace.pin_all();

  const bool moves_like_last = is_full || (!of_edges.empty() && pending == of_edges.back());
  if (moves_like_last && !is_option) {
    source.add_or_repeat(label);
  } else {
    source.add_apart(label);
  }

  if (!is_full && source.out_->size() - source.first_edge_ > of_edges.size()) of_edges.push_back(pending);
  pending.clear();
}

}  // namespace statesum
