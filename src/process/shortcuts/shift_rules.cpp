#include "process/shortcuts/shift_rules.h"

#include <bit>

#include <utility>
#include "process/states/varints.h"

namespace statesum {
namespace {

// A site's account. A trace is paid for by 16 states that its rule covers. Where rules cover nothing, one
// state in 256 is traced, which costs a few hundredths of the time.
constexpr int64_t kTraceCost = 256;
constexpr int64_t kSavedByRule = 16;
constexpr int64_t kMostDebt = 48 * kTraceCost;

// Most helpers that draw have fewer states, and are not traced at all.
constexpr uint64_t kFewestTracedStates = 8;

// These bound a search, and the memory.
constexpr size_t kMostPinnings = 12;
constexpr size_t kMostAlike = 32;
constexpr size_t kMostBytes = 16 << 20;

uint64_t hash_of_text(const SplitState& state) {
  return mix(hash_bytes(state.before), hash_bytes(state.after));
}

uint64_t hash_with_pinned(uint64_t hash, const SplitState& state, uint32_t pinned) {
  hash = mix(hash, pinned);
  for (; pinned != 0; pinned &= pinned - 1) hash = mix(hash, state.values[std::countr_zero(pinned)].bits());
  return hash;
}

// Keeps the others in their order.
template <class Iterator>
void move_to_front(Iterator first, Iterator item) {
  std::rotate(first, item, item + 1);
}

}  // namespace

bool SplitState::read(std::string_view state, size_t header_size, StateCodec& codec) {
  const char* in = state.data() + header_size;
  fields = codec.read_bottom_frame(in, site);
  if (fields.size() > kMostValues) return false;

  before = state.substr(0, in - state.data());
  for (size_t field = 0; field < fields.size(); ++field) values[field] = unzigzag(read_varint(in));
  after = state.substr(in - state.data());
  return true;
}

ShiftRule::ShiftRule(const SplitState& traced, const ShiftTrace& trace)
    : before_(traced.before), after_(traced.after) {
  for (size_t field = 0; field < traced.fields.size(); ++field) {
    const Leeway leeway = trace.coordinates()[field].leeway;
    ranges_.push_back({traced.values[field].bits() - Value::small(leeway.down).bits(),
                       static_cast<uint64_t>(leeway.width())});
    if (leeway.width() == 0) pinned_ |= uint32_t{1} << field;
  }
}

ShiftRule::Piece& ShiftRule::open_piece() {
  const bool is_closed = pieces_.empty() || pieces_.back().motion || pieces_.back().ends_edge;
  return is_closed ? pieces_.emplace_back() : pieces_.back();
}

void ShiftRule::add_text(std::string_view text) {
  for (const char byte : text) {
    if (open_piece().text_size == kShortText) pieces_.emplace_back();
    Piece& piece = pieces_.back();
    piece.text[piece.text_size++] = byte;
  }
}

void ShiftRule::add_edge(std::string_view successor, LabelId label, const Motions& motions,
                         const SplitState& split, const SplitState& traced) {
  const char* written = successor.data();
  const char* in = motions.empty() ? nullptr : split.before.data() + split.before.size();

  for (const Motion motion : motions) {
    const char* const start = in;
    const Value value = unzigzag(read_varint(in));
    if (!motion || ranges_[motion.coordinate].steps == 0) continue;

    add_text({written, start});
    written = in;
    Piece& piece = open_piece();
    piece.motion = motion;
    piece.offset = value.bits() - motion.slope * traced.values[motion.coordinate].bits();
  }

  add_text({written, successor.data() + successor.size()});
  pieces_.back().ends_edge = true;
  pieces_.back().label = label;
}

size_t ShiftRule::bytes() const {
  return sizeof(ShiftRule) + after_.size() + ranges_.size() * sizeof(Range) + pieces_.size() * sizeof(Piece);
}

// A small integer's bits are even. Any other difference has its lowest bit rotated to the top.
bool ShiftRule::covers(const SplitState& state) const {
  if (!same_bytes(state.before, before_) || !same_bytes(state.after, after_)) return false;

  bool is_within = true;
  for (size_t field = 0; field < ranges_.size(); ++field)
    is_within &= std::rotr(state.values[field].bits() - ranges_[field].lowest, 1) <= ranges_[field].steps;
  return is_within;
}

void ShiftRule::apply(const SplitState& state, Transitions& out) const {
  Buffer<char>& bytes = out.bytes();
  char* end = bytes.extend(pieces_.size() * (kShortText + kLongestVarint));
  const char* const first = bytes.data();

  for (const Piece& piece : std::span(pieces_)) {
    std::memcpy(end, piece.text.data(), kShortText);
    end += piece.text_size;
    if (piece.motion) {
      const uint64_t moved = piece.motion.slope * state.values[piece.motion.coordinate].bits();
      end = write_varint(end, zigzag(Value::from_bits(piece.offset + moved)));
    }
    if (piece.ends_edge) out.add(piece.label, end - first);
  }
  bytes.truncate(end - first);
}

ShiftRules::SiteProfile& ShiftRules::profile_of(const SplitState& state) {
  if (state.site >= profiles_.size()) profiles_.resize(state.site + 1);
  return profiles_[state.site];
}

const ShiftRule* ShiftRules::find(const SplitState& state) {
  SiteProfile& profile = profile_of(state);
  const ShiftRule* rule = profile.last;
  if (rule != nullptr && !rule->covers(state)) rule = search(profile, state);
  profile.spent -= rule != nullptr ? kSavedByRule : 1;
  return rule;
}

const ShiftRule* ShiftRules::search(SiteProfile& profile, const SplitState& state) {
  const uint64_t hash = hash_of_text(state);
  for (auto pinned = profile.pinnings.begin(); pinned != profile.pinnings.end(); ++pinned) {
    if (std::cmp_greater(std::bit_width(*pinned), state.fields.size())) continue;
    const auto entry = by_pinned_values_.find(hash_with_pinned(hash, state, *pinned));
    if (entry == by_pinned_values_.end()) continue;

    std::vector<const ShiftRule*>& alike = entry->second;
    const auto rule = std::ranges::find_if(alike, [&](const ShiftRule* each) { return each->covers(state); });
    if (rule == alike.end()) continue;

    profile.last = *rule;
    move_to_front(alike.begin(), rule);
    move_to_front(profile.pinnings.begin(), pinned);
    return profile.last;
  }
  return nullptr;
}

// An integer that has had only one value so far is probably a parameter. Pinning it from the start keeps a
// test such as `x < n` from pinning `x`.
std::vector<ShiftTrace::Coordinate> ShiftRules::coordinates_to_trace(const SplitState& state) {
  SiteProfile& profile = profile_of(state);
  if (++misses_ < kFewestTracedStates || profile.spent > kMostDebt || bytes_ > kMostBytes) return {};
  profile.spent += kTraceCost;
  profile.seen.resize(std::max(profile.seen.size(), state.fields.size()));

  std::vector<ShiftTrace::Coordinate> coordinates;
  for (size_t field = 0; field < state.fields.size(); ++field) {
    Seen& seen = profile.seen[field];
    if (state.values[field].is_small()) {
      seen.lowest = std::min(seen.lowest, state.values[field].as_small());
      seen.highest = std::max(seen.highest, state.values[field].as_small());
    }
    const int64_t spread = seen.lowest < seen.highest ? seen.highest - seen.lowest : 0;
    coordinates.push_back(
        {state.fields[field].reg, spread > 0 ? Leeway{Leeway::kFar, Leeway::kFar} : Leeway(), spread});
  }

  const auto is_constant = [](const ShiftTrace::Coordinate& coordinate) { return coordinate.spread == 0; };
  if (std::ranges::all_of(coordinates, is_constant)) coordinates.clear();
  return coordinates;
}

// A list that is full loses what has been of use least lately.
void ShiftRules::add(const SplitState& traced, ShiftRule rule) {
  bytes_ += rule.bytes();
  SiteProfile& profile = profile_of(traced);
  profile.last = &rules_.emplace_back(std::move(rule));
  const uint32_t pinned = profile.last->pinned();

  std::erase(profile.pinnings, pinned);
  profile.pinnings.insert(profile.pinnings.begin(), pinned);
  if (profile.pinnings.size() > kMostPinnings) profile.pinnings.pop_back();

  std::vector<const ShiftRule*>& alike =
      by_pinned_values_[hash_with_pinned(hash_of_text(traced), traced, pinned)];
  alike.insert(alike.begin(), profile.last);
  if (alike.size() > kMostAlike) alike.pop_back();
}

}  // namespace statesum
