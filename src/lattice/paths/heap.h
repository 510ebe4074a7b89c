// The tracer's mutable objects and call frames.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include <algorithm>
#include "program/bytecode/code.h"
#include "program/grids/links.h"
#include "program/values/store.h"

namespace statesum::lattice {

// An Object whose items may be terms, or else a frame, whose items are its registers.
struct Record {
  Type type = Type::list;
  Flavor flavor = Flavor::plain;
  Value extra;
  Values items;

  // For a list or a set, the condition under which each item is there, and for a dict each entry. It may be
  // empty if all of them are. An entry that is not there has the value 0.
  Values present;

  // Its order differs from run to run in a way that is not kept. `present` is then not empty.
  bool is_unordered = false;

  // Rises with each change that a loop over it could not follow by its position.
  uint32_t layout = 0;

  // A loop may then have come past its end, and would not see what is added there.
  bool has_shrunk = false;

  const Code* code = nullptr;
  uint32_t pc = 0;

  // Two branches left it in shapes that no one record describes. That matters only if it is used again.
  bool is_conflicted = false;

  // For a large dict: the places of its first keys. Copies share it.
  std::shared_ptr<WordIndex> index;

  size_t size() const { return type == Type::dict ? items.size() / 2 : items.size(); }
  Value presence(size_t place) const { return present.empty() ? Value::boolean(true) : present[place]; }
};

// For the items of two dicts, or of two instances.
inline bool have_same_keys(const Values& a, const Values& b) {
  for (size_t index = 0; index < std::min(a.size(), b.size()); index += 2) {
    if (a[index] != b[index]) return false;
  }
  return a.size() == b.size();
}

// Maps numbers to records. Each branch of an `if` gets a heap of its own, so this is a tree whose copies
// share all that neither has changed: copying is free, and comparing costs only what differs.
class Heap {
 public:
  using Visit = std::function<void(uint32_t id, const Record& mine, const Record& theirs)>;
  using Join = std::function<Record(const Record& mine, const Record& theirs)>;

  static constexpr uint32_t kMostRecords = 1 << 27;

  const Record* find(uint32_t id) const;

  // The reference is good until the heap is next copied or changed.
  Record& edit(uint32_t id);

  void put(uint32_t id, Record record) { slot(id) = std::make_shared<Record>(std::move(record)); }
  void erase(uint32_t id) { slot(id) = nullptr; }

  // Visits the records that both have, and do not share.
  void compare(const Heap& other, const Visit& visit) const;

  // Joins those, and takes over the records that only the other has.
  void merge(const Heap& other, const Join& join);

 private:
  static constexpr int kBitsPerLevel = 3;

  // A node of the lowest level points to records, and any other to nodes.
  using Link = std::shared_ptr<void>;
  using Node = std::array<Link, 1 << kBitsPerLevel>;

  static size_t branch(uint32_t id, int level) {
    return id >> level * kBitsPerLevel & (std::tuple_size_v<Node> - 1);
  }
  static void compare(const void* mine, const void* theirs, int level, uint32_t id, const Visit& visit);
  static void merge(Link& mine, const Link& theirs, int level, const Join& join);
  static Node& own(Link& node);

  bool has_room_for(uint32_t id) const { return id >> (top_ + 1) * kBitsPerLevel == 0; }
  Heap raised_to(int top) const;
  Link& slot(uint32_t id);

  // A change copies the path from the root, so the tree is no higher than its numbers need.
  Link root_;
  int top_ = 0;  // the root's level
};

}  // namespace statesum::lattice
