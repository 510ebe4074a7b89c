// Puts a side's part and a crossing part together into the state that half a row works on, and takes it apart
// again.
//
// The split sweep stores a state of the frontier as three parts: left, crossing and right. Half a row on the
// left must be worked out from the left and the crossing part alone, so that one circuit serves all right
// parts. For rules that is easy, since each rule's node lies in just one part. The joined state is one part
// after the other.
//
// A connection needs more. Its state labels each slot of the frontier with the group of connected vertices
// that it is in, and joining two groups on the left may join two on the right, whose part must stay as it is.
// So a side's part only says which of its own slots are in one group, and numbers the groups that reach
// beyond the side: its *ports*. The crossing part says how the ports and the slots on both sides are joined.
// It is an ordinary state of the connection, in which a side's k-th slot stands for its k-th port. No step of
// the other side touches that slot, so the steps of the whole frontier serve unchanged.
//
// For example, take four slots on the left and three on the right. A dot is a slot that is in no group.
//
//   the whole frontier    a b b c | c . a
//   the left part         port 1, inner group 1, inner group 1, port 2
//   the right part        port 1, no group, port 2
//   the crossing part     1 2 . . | 2 1 .    left port 1 is right port 2, and left port 2 is right port 1
//
// For a half row on the left, `join` puts the left slots back in place of the left ports:
//
//   joined                1 2 2 3 | 3 1 .    on the right, the slots still stand for ports
//
// Suppose that the half row connects all four slots. Then `part` gives:
//
//   the left part         port 1, port 1, port 1, port 1
//   the crossing part     1 . . . | 1 1 .    both right ports are now in one group
//
// The right part was neither read nor changed, yet its first and last slots have become connected.
//
// Under a symmetry, a side's part is the least of its images. The crossing part then ends in the element that
// led there, which is still to be applied to the other side. So states that are images of each other meet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sweep/steps/schedule.h"

namespace statesum::sweep {

// Replaces the nodes in the words by their images.
void rename(const Symmetry& symmetry, std::span<const Step::Node> nodes, uint32_t element, uint64_t* words);

// The element that a crossing part ends in, after its whole words.
inline uint32_t element_in(std::string_view crossing) {
  return crossing.size() % sizeof(uint64_t) == 0 ? 0 : static_cast<uint8_t>(crossing.back());
}

class Joint {
 public:
  // At the start of a half row, from its first steps, and at its end, from its last.
  static Joint before(Side side, const Step& own, const Step& crossing, const Symmetry& symmetry);
  static Joint after(Side side, const Step& own, const Step& crossing, const Symmetry& symmetry);

  // Several pairs of parts may give one state. The result lasts until the next call.
  std::string_view join(std::string_view own, std::string_view crossing);

  struct Parts {
    std::string_view own;
    std::string_view crossing;

    // In a folded problem, a bit for each element but the first that leaves the side's part as it is.
    uint64_t fixed_by = 0;
  };

  // No two states give the same parts. The result lasts until the next call.
  Parts part(std::string_view state);

  // Whether `part` has met a side's part that is its own image under some element but the first.
  bool has_met_fixed_part() const { return has_met_fixed_part_; }

 private:
  // One connection's share of a state.
  struct Slots {
    std::vector<Field> fields;  // its count, then its slots
    std::vector<uint8_t> own;   // the slots of the side
  };

  Joint(uint32_t own_words, uint32_t crossing_words, const Symmetry& symmetry)
      : own_words_(own_words), symmetry_(symmetry), words_(own_words + crossing_words) {}

  // Of the side's part: the element that leads to its least image, and `Parts::fixed_by`.
  std::pair<uint32_t, uint64_t> survey_images();

  void add_connection(const CountRule& rule, uint32_t first_word, std::span<const Side> sides, Side side);

  void join_groups(const Slots& slots, std::string_view notes);
  void part_groups(const Slots& slots);
  void unpack(const Slots& slots);
  void pack(const Slots& slots);

  size_t own_words_;
  std::vector<Slots> connections_;

  const Symmetry& symmetry_;
  std::span<const Step::Node> own_nodes_;
  std::span<const Step::Node> crossing_nodes_;
  bool has_met_fixed_part_ = false;

  std::vector<uint64_t> words_;
  std::vector<uint16_t> labels_;  // by slot
  std::vector<uint8_t> numbers_;  // by label
  std::string own_part_;
  std::string crossing_part_;
};

}  // namespace statesum::sweep
