#include "sweep/circuits/joint.h"

#include <algorithm>
#include <cstring>

#include "base/collections.h"
#include "sweep/steps/layer.h"
#include "sweep/steps/linker.h"

namespace statesum::sweep {
namespace {

// After its rules' words, a side's part has a note on each of its slots: the number of its group as a port,
// and as an inner group. Both count from 1 in the order of first appearance, and at least one is 0.
constexpr size_t kBytesPerNote = 2;

// While parts are joined, the labels of inner groups lie above all others.
constexpr uint16_t kInnerLabels = 256;

}  // namespace

void rename(const Symmetry& symmetry, std::span<const Step::Node> nodes, uint32_t element, uint64_t* words) {
  for (const auto& [field, images] : nodes) {
    const uint32_t image = symmetry.image(images, element, field.get(words));
    field.clear(words);
    field.set(words, image);
  }
}

Joint Joint::before(Side side, const Step& own, const Step& crossing, const Symmetry& symmetry) {
  Joint joint(own.words_before, crossing.words_before, symmetry);
  joint.own_nodes_ = own.nodes_before;
  for (const LinkStep& link : crossing.links) {
    if (!link.is_first)
      joint.add_connection(link.rule, link.word_before, std::span(link.sides).first(link.slots_before), side);
  }
  return joint;
}

Joint Joint::after(Side side, const Step& own, const Step& crossing, const Symmetry& symmetry) {
  Joint joint(own.words_after, crossing.words_after, symmetry);
  joint.own_nodes_ = own.nodes_after;
  joint.crossing_nodes_ = crossing.nodes_after;
  for (const LinkStep& link : crossing.links) {
    const std::vector<Side> sides = mapped(link.kept, [&](uint8_t slot) { return link.sides[slot]; });
    if (!link.is_last) joint.add_connection(link.rule, link.word_after, sides, side);
  }
  return joint;
}

void Joint::add_connection(const CountRule& rule, uint32_t first_word, std::span<const Side> sides,
                           Side side) {
  Slots& slots = connections_.emplace_back(Slots{link_fields(rule, sides.size(), own_words_ + first_word)});
  for (size_t slot = 0; slot < sides.size(); ++slot) {
    if (sides[slot] == side) slots.own.push_back(slot);
  }
}

std::string_view Joint::join(std::string_view own, std::string_view crossing) {
  std::memcpy(words_.data(), own.data(), own_words_ * sizeof(uint64_t));
  const size_t crossing_bytes = (words_.size() - own_words_) * sizeof(uint64_t);
  std::memcpy(words_.data() + own_words_, crossing.data(), crossing_bytes);
  if (const uint32_t element = element_in(crossing); element != 0)
    rename(symmetry_, own_nodes_, element, words_.data());

  std::string_view notes = own.substr(own_words_ * sizeof(uint64_t));
  for (const Slots& slots : connections_) {
    join_groups(slots, notes);
    notes.remove_prefix(slots.own.size() * kBytesPerNote);
  }
  return as_key(words_);
}

Joint::Parts Joint::part(std::string_view state) {
  const size_t own_bytes = own_words_ * sizeof(uint64_t);
  std::memcpy(words_.data(), state.data(), state.size());
  const auto [element, fixed_by] = survey_images();
  if (element != 0) {
    rename(symmetry_, own_nodes_, element, words_.data());
    rename(symmetry_, crossing_nodes_, element, words_.data() + own_words_);
  }

  own_part_ = as_key(words_).substr(0, own_bytes);
  for (const Slots& slots : connections_) part_groups(slots);

  crossing_part_ = as_key(words_).substr(own_bytes);
  if (element != 0) crossing_part_.push_back(static_cast<char>(element));
  return {own_part_, crossing_part_, fixed_by};
}

// A folded problem has at most four elements. They commute, so the same ones fix a part and its least image.
std::pair<uint32_t, uint64_t> Joint::survey_images() {
  if (symmetry_.order() == 1) return {};

  const std::span<const uint64_t> own = std::span(words_).first(own_words_);
  std::vector<uint64_t> least(own.begin(), own.end());
  std::vector<uint64_t> image;
  uint32_t best = 0;
  uint64_t fixed_by = 0;

  for (uint32_t element = 1; element < symmetry_.order(); ++element) {
    image.assign(own.begin(), own.end());
    rename(symmetry_, own_nodes_, element, image.data());
    if (std::ranges::equal(image, own)) {
      has_met_fixed_part_ = true;
      if (symmetry_.swaps_pairs()) fixed_by |= uint64_t{1} << element;
    } else if (image < least) {
      least.swap(image);
      best = element;
    }
  }
  return {best, fixed_by};
}

// The k-th port first appears in the k-th slot or later, so going backwards reads each before it is replaced.
void Joint::join_groups(const Slots& slots, std::string_view notes) {
  unpack(slots);
  for (size_t index = slots.own.size(); index-- > 0;) {
    const auto port = static_cast<uint8_t>(notes[index * kBytesPerNote]);
    const auto inner = static_cast<uint8_t>(notes[index * kBytesPerNote + 1]);

    uint16_t& label = labels_[slots.own[index]];
    if (port != 0) {
      label = labels_[slots.own[port - 1]];
    } else {
      label = inner != 0 ? kInnerLabels + inner : 0;
    }
  }
  pack(slots);
}

void Joint::part_groups(const Slots& slots) {
  unpack(slots);
  const std::vector<uint16_t> whole = labels_;
  for (const uint8_t slot : slots.own) labels_[slot] = 0;

  std::vector<bool> is_port(whole.size() + 1);
  for (const uint16_t label : labels_) is_port[label] = label != 0;

  numbers_.assign(whole.size() + 1, 0);
  uint8_t ports = 0;
  uint8_t inner_groups = 0;
  for (const uint8_t slot : slots.own) {
    const uint16_t label = whole[slot];
    if (label != 0 && numbers_[label] == 0) {
      if (is_port[label]) labels_[slots.own[ports]] = label;
      numbers_[label] = is_port[label] ? ++ports : ++inner_groups;
    }
    own_part_.push_back(static_cast<char>(is_port[label] ? numbers_[label] : 0));
    own_part_.push_back(static_cast<char>(is_port[label] ? 0 : numbers_[label]));
  }
  pack(slots);
}

void Joint::unpack(const Slots& slots) {
  labels_.resize(slots.fields.size() - 1);
  for (size_t slot = 0; slot < labels_.size(); ++slot)
    labels_[slot] = slots.fields[slot + 1].get(words_.data());
}

// Numbers the groups in the order of first appearance, as every state of a connection does.
void Joint::pack(const Slots& slots) {
  numbers_.assign(kInnerLabels + labels_.size() + 1, 0);
  uint8_t groups = 0;
  for (size_t slot = 0; slot < labels_.size(); ++slot) {
    const uint16_t label = labels_[slot];
    if (label != 0 && numbers_[label] == 0) numbers_[label] = ++groups;

    const Field& field = slots.fields[slot + 1];
    field.clear(words_.data());
    field.set(words_.data(), numbers_[label]);
  }
}

}  // namespace statesum::sweep
