#include "program/analysis/places.h"

namespace statesum::analysis {

PlaceSet::PlaceSet(std::initializer_list<PlaceId> ids) {
  for (const PlaceId id : ids) add(id);
}

PlaceSet PlaceSet::of_unordered(std::vector<PlaceId> ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  PlaceSet set;
  set.ids_ = std::move(ids);
  return set;
}

bool PlaceSet::add(PlaceId id) {
  const auto position = std::ranges::lower_bound(ids_, id);
  if (position != ids_.end() && *position == id) return false;
  ids_.insert(position, id);
  return true;
}

bool PlaceSet::add(const PlaceSet& others) {
  if (others.size() <= 1) return !others.empty() && add(others.ids_[0]);
  if (others.is_within(*this)) return false;

  std::vector<PlaceId> both;
  std::ranges::set_union(ids_, others.ids_, std::back_inserter(both));
  ids_ = std::move(both);
  return true;
}

void PlaceSet::remove(const PlaceSet& others) {
  if (others.size() == 1) {
    const auto found = std::ranges::equal_range(ids_, others.ids_[0]);
    ids_.erase(found.begin(), found.end());
    return;
  }
  std::erase_if(ids_, [&](PlaceId id) { return others.contains(id); });
}

bool PlaceSet::meets(const PlaceSet& others) const {
  if (others.size() < size()) return others.meets(*this);
  return std::ranges::any_of(ids_, [&](PlaceId id) { return others.contains(id); });
}

void Effect::add(const Effect& other) {
  flags |= other.flags;
  reads.add(other.reads);
  writes.add(other.writes);
  callees.add(other.callees);
}

Places::Places() : places_(kNone + 1, Place{Place::Kind::atom}) {}

PlaceId Places::add(Place place) {
  has_grown_ = true;
  places_.push_back(std::move(place));
  return size() - 1;
}

PlaceId Places::made_by(const syntax::Node* node, Place::Kind kind, std::string_view role) {
  const auto [site, is_new] = sites_.try_emplace({node, kind, std::string(role)}, size());
  if (is_new) add({kind, std::string(role), node});
  return site->second;
}

PlaceId Places::field(PlaceId owner, std::string_view name) {
  const auto [entry, is_new] = places_[owner].fields.try_emplace(std::string(name), size());
  if (is_new) places_[owner].uses.add(add({Place::Kind::field, std::string(name)}));
  return entry->second;
}

PlaceSet Places::of_kind(const PlaceSet& values, Place::Kind kind) const {
  return values.where([&](PlaceId id) { return places_[id].kind == kind; });
}

// A function does not keep its results: whatever it gives, it has made or has read from elsewhere.
PlaceSet Places::reach(const PlaceSet& values) const {
  return closure(values, [&](PlaceId id, const auto& add) {
    if (places_[id].kind != Place::Kind::function) add(places_[id].holds);
    add(places_[id].uses);
  });
}

}  // namespace statesum::analysis
