#include "lattice/paths/heap.h"

namespace statesum::lattice {

const Record* Heap::find(uint32_t id) const {
  const void* link = has_room_for(id) ? root_.get() : nullptr;
  for (int level = top_; level >= 0 && link != nullptr; --level) {
    link = (*static_cast<const Node*>(link))[branch(id, level)].get();
  }
  return static_cast<const Record*>(link);
}

Heap::Node& Heap::own(Link& node) {
  if (!node) {
    node = std::make_shared<Node>();
  } else if (node.use_count() > 1) {
    node = std::make_shared<Node>(*static_cast<const Node*>(node.get()));
  }
  return *static_cast<Node*>(node.get());
}

Heap Heap::raised_to(int top) const {
  Heap raised = *this;
  for (; raised.top_ < top; ++raised.top_) raised.root_ = std::make_shared<Node>(Node{raised.root_});
  return raised;
}

Heap::Link& Heap::slot(uint32_t id) {
  while (!has_room_for(id)) *this = raised_to(top_ + 1);
  Link* link = &root_;
  for (int level = top_; level >= 0; --level) link = &own(*link)[branch(id, level)];
  return *link;
}

Record& Heap::edit(uint32_t id) {
  Link& link = slot(id);
  if (link.use_count() > 1) link = std::make_shared<Record>(*static_cast<const Record*>(link.get()));
  return *static_cast<Record*>(link.get());
}

void Heap::compare(const Heap& other, const Visit& visit) const {
  const int top = std::max(top_, other.top_);
  compare(raised_to(top).root_.get(), other.raised_to(top).root_.get(), top, 0, visit);
}

void Heap::merge(const Heap& other, const Join& join) {
  if (top_ < other.top_) *this = raised_to(other.top_);
  merge(root_, other.raised_to(top_).root_, top_, join);
}

void Heap::compare(const void* mine, const void* theirs, int level, uint32_t id, const Visit& visit) {
  if (mine == theirs || mine == nullptr || theirs == nullptr) return;
  if (level < 0) {
    visit(id, *static_cast<const Record*>(mine), *static_cast<const Record*>(theirs));
    return;
  }

  for (uint32_t index = 0; index < std::tuple_size_v<Node>; ++index) {
    const auto child = [&](const void* node) { return (*static_cast<const Node*>(node))[index].get(); };
    compare(child(mine), child(theirs), level - 1, id << kBitsPerLevel | index, visit);
  }
}

void Heap::merge(Link& mine, const Link& theirs, int level, const Join& join) {
  if (mine == theirs || !theirs) return;
  if (!mine) {
    mine = theirs;
  } else if (level < 0) {
    mine = std::make_shared<Record>(
        join(*static_cast<const Record*>(mine.get()), *static_cast<const Record*>(theirs.get())));
  } else {
    Node& node = own(mine);
    for (size_t index = 0; index < node.size(); ++index) {
      merge(node[index], (*static_cast<const Node*>(theirs.get()))[index], level - 1, join);
    }
  }
}

}  // namespace statesum::lattice
