#include "sweep/general/frontier.h"

#include "base/hash.h"

namespace statesum::sweep {
namespace {

// The states may come back only after several rows, as they do for tiles of odd sizes.
constexpr size_t kLongestPeriod = 64;
constexpr double kBytesAlwaysKept = 32e6;
constexpr double kLargeRowsKept = 2.5;

// A draft holds a table for every cell, so it is begun and kept only while there is memory to spare.
constexpr double kDraftGrowth = 40;
constexpr double kShareLeftToGrow = 0.7;

uint64_t hash_of_set(const StateTable& states) {
  uint64_t sum = 0;
  for (uint32_t id = 0; id < states.size(); ++id) sum += hash_bytes(states.key(id));
  return sum;
}

// Each state's number in `known`, or nothing if the two sets differ.
std::optional<std::vector<uint32_t>> renumbering(const StateTable& states, const StateTable& known) {
  if (states.size() != known.size()) return std::nullopt;
  std::vector<uint32_t> numbers(states.size());
  for (uint32_t id = 0; id < states.size(); ++id) {
    const std::optional<uint32_t> found = known.find(states.key(id));
    if (!found) return std::nullopt;
    numbers[id] = *found;
  }
  return numbers;
}

bool includes(const StateTable& states, const StateTable& fewer) {
  for (uint32_t id = 0; id < fewer.size(); ++id) {
    if (!states.find(fewer.key(id))) return false;
  }
  return true;
}

StateTable copy_of(const StateTable& states, Budget& budget) {
  StateTable copy(budget);
  for (uint32_t id = 0; id < states.size(); ++id) copy.intern(states.key(id));
  return copy;
}

}  // namespace

Frontier::Frontier(const Problem& problem, Schedule schedule, Budget& budget)
    : problem_(problem),
      budget_(budget),
      schedule_(std::move(schedule)),
      effects_(problem.effects),
      boundary_(std::make_shared<Boundary>(Boundary{first_layer(budget), 0})) {
  for (uint32_t row = 0; row < problem.rows; ++row) last_row_of_kind_[schedule_.kind_of(row)] = row;
}

void Frontier::resume_from(StateTable states) {
  const uint64_t hash = hash_of_set(states);
  boundary_ = std::make_shared<Boundary>(Boundary{std::move(states), hash});
}

void Frontier::sweep_row(uint32_t row, const Visit& visit) {
  is_steady_ = false;
  if (growing_ && growing_->kind == schedule_.kind_of(row)) return grow_row(visit);

  for (const KnownRow& known : known_rows_) {
    if (known.before != boundary_ || known.kind != schedule_.kind_of(row)) continue;
    growing_.reset();
    for (const Matrix& matrix : known.matrices) visit(matrix);
    boundary_ = known.after;
    is_steady_ = true;
    return;
  }
  explore_row(row, visit);
}

Frontier::Draft Frontier::blank_draft(uint32_t kind) const {
  Draft draft{kind, std::vector<Matrix>(problem_.cols)};
  for (uint32_t col = 0; col + 1 < problem_.cols; ++col) draft.layers.emplace_back(budget_);

  // The row will reach these again, and they keep their numbers.
  draft.layers.push_back(copy_of(boundary_->states, budget_));
  return draft;
}

void Frontier::grow_row(const Visit& visit) {
  Draft& draft = *growing_;
  is_steady_ = draft.matrices[0].sources == size();
  for (uint32_t col = 0; col < problem_.cols; ++col) {
    const StateTable& from = col == 0 ? boundary_->states : draft.layers[col - 1];
    extend(draft.matrices[col], from, draft.layers[col], schedule_.step(draft.kind, col), problem_.tables,
           effects_, budget_);
    visit(draft.matrices[col]);
  }

  const StateTable& reached = draft.layers.back();
  if (reached.size() > size()) resume_from(copy_of(reached, budget_));
  if (budget_.memory_left() < budget_.memory_limit() * kShareLeftToGrow) growing_.reset();
}

// A row of another kind often differs only in its last few cells. This takes the others from the draft, and
// gives how many there are.
uint32_t Frontier::begin_like_draft(KnownRow& row, StateTable& layer, const Visit& visit) {
  Draft draft = *std::exchange(growing_, std::nullopt);
  uint32_t col = 0;
  for (; col + 1 < problem_.cols && &schedule_.step(row.kind, col) == &schedule_.step(draft.kind, col);
       ++col) {
    extend(draft.matrices[col], layer, draft.layers[col], schedule_.step(row.kind, col), problem_.tables,
           effects_, budget_);
    visit(draft.matrices[col]);
    layer = std::move(draft.layers[col]);
    row.bytes += draft.matrices[col].entries.size() * sizeof(Entry);
    row.matrices.push_back(std::move(draft.matrices[col]));
  }
  return col;
}

void Frontier::explore_row(uint32_t row, const Visit& visit) {
  KnownRow known{.before = boundary_, .kind = schedule_.kind_of(row)};
  bool worth_keeping = last_row_of_kind_[known.kind] > row || problem_.repeats_of(row) > 1;

  StateTable layer = copy_of(boundary_->states, budget_);
  for (uint32_t col = growing_ ? begin_like_draft(known, layer, visit) : 0; col < problem_.cols; ++col) {
    Matrix matrix = advance(layer, schedule_.step(known.kind, col), problem_.tables, effects_, budget_);
    if (col + 1 == problem_.cols) end_row(std::exchange(layer, StateTable(budget_)), matrix);
    visit(matrix);

    known.bytes += matrix.entries.size() * sizeof(Entry);
    worth_keeping &= known.bytes < static_cast<double>(budget_.memory_limit()) / 8;
    if (worth_keeping) {
      known.matrices.push_back(std::move(matrix));
    } else {
      known.matrices.clear();
    }
  }

  known.after = boundary_;
  if (!worth_keeping) return;

  const bool has_room = known.bytes * kDraftGrowth < budget_.memory_left();
  if (has_room && size() > known.before->states.size() && includes(boundary_->states, known.before->states)) {
    growing_ = blank_draft(known.kind);
  } else {
    remember(std::move(known));
  }
}

// If the row ends in a set of states that is known, its last matrix takes over their numbers.
void Frontier::end_row(StateTable layer, Matrix& last) {
  const uint64_t hash = hash_of_set(layer);
  std::vector<std::shared_ptr<const Boundary>> candidates = {boundary_};
  for (const KnownRow& known : known_rows_) candidates.push_back(known.before);

  for (const auto& candidate : candidates) {
    if (candidate->hash != hash) continue;
    if (const auto numbers = renumbering(layer, candidate->states)) {
      for (Entry& entry : last.entries) entry.target = (*numbers)[entry.target];
      boundary_ = candidate;
      return;
    }
  }
  boundary_ = std::make_shared<Boundary>(Boundary{std::move(layer), hash});
}

void Frontier::remember(KnownRow row) {
  const double allowance = std::max(kBytesAlwaysKept, kLargeRowsKept * row.bytes);
  known_rows_.push_front(std::move(row));

  size_t kept = 0;
  for (double bytes = 0; kept < std::min(known_rows_.size(), kLongestPeriod); ++kept) {
    bytes += known_rows_[kept].bytes;
    if (bytes > allowance) break;
  }
  known_rows_.resize(kept);
}

}  // namespace statesum::sweep
