#include "sweep/steps/layer.h"

#include <algorithm>

#include "base/record.h"
#include "sweep/steps/linker.h"

namespace statesum::sweep {
namespace {

// Finds successors a batch at a time, so that their slots in the hash table are fetched together.
class LayerBuilder {
 public:
  LayerBuilder(const Step& step, std::span<const Table> tables, Weightings& effects, StateTable& next,
               Matrix& matrix)
      : step_(step),
        effects_(effects),
        next_(next),
        matrix_(matrix),
        before_(step.words_before),
        copied_(step.words_after),
        batch_((kBatch + step.choices) * size_t{step.words_after}) {
    for (const Step::Touch& touch : step.touches) moves_.push_back(tables[touch.table].moves);
    for (const LinkStep& link : step.links) linkers_.emplace_back(link, effects);
  }

  void expand(uint32_t source, std::string_view key) {
    RecordReader::expect(key.size() == sizeof(uint64_t) * before_.size());
    for (size_t word = 0; word < before_.size(); ++word) before_[word] = load_word<uint64_t>(key, 8 * word);
    for (uint64_t& word : copied_) word = 0;
    for (const Step::Copy& copy : step_.copies) copy.to.set(copied_.data(), copy.from.get(before_.data()));

    for (Linker& linker : linkers_) linker.load(before_.data());

    for (uint32_t value = 0; value < step_.choices; ++value) try_value(source, value);
    if (hashes_.size() >= kBatch) flush();
  }

  void finish() {
    flush();
    matrix_.targets = next_.size();
  }

 private:
  static constexpr size_t kBatch = 32;

  std::span<uint64_t> in_batch(size_t index) {
    return {batch_.data() + index * step_.words_after, step_.words_after};
  }

  void try_value(uint32_t source, uint32_t value) {
    const std::span<uint64_t> after = in_batch(hashes_.size());
    for (size_t word = 0; word < after.size(); ++word) after[word] = copied_[word];

    EffectId effect = kNoEffect;
    for (size_t index = 0; index < moves_.size(); ++index) {
      const Step::Touch& touch = step_.touches[index];
      const size_t place = touch.from.get(before_.data()) * step_.choices + value;
      RecordReader::expect(place < moves_[index].size());  // a state may come from a checkpoint
      const Move move = moves_[index][place];
      if (move.next == kDropped) return;
      touch.to.set(after.data(), move.next);
      effect = effects_.combine(effect, move.effect);
    }

    for (Linker& linker : linkers_) {
      if (!linker.step(value, after.data(), effect)) return;
    }
    if (step_.reflection) take_lesser_image(after);

    hashes_.push_back(StateTable::hash(as_key(after)));
    next_.prefetch(hashes_.back());
    matrix_.entries.push_back({source, 0, effect});
  }

  // The cells that the next row reaches last count most, so that the merging lasts through much of that row.
  void take_lesser_image(std::span<uint64_t> state) {
    image_.assign(state.size(), 0);
    RecordReader::expect(step_.reflection->apply(state.data(), image_.data()));
    if (std::lexicographical_compare(image_.rbegin(), image_.rend(), state.rbegin(), state.rend()))
      std::ranges::copy(image_, state.begin());
  }

  void flush() {
    Entry* entries = matrix_.entries.end() - hashes_.size();
    for (size_t index = 0; index < hashes_.size(); ++index) {
      entries[index].target = next_.intern(as_key(in_batch(index)), hashes_[index]);
    }
    hashes_.clear();
  }

  const Step& step_;
  Weightings& effects_;
  std::vector<std::span<const Move>> moves_;  // by touch

  std::vector<Linker> linkers_;

  StateTable& next_;
  Matrix& matrix_;

  std::vector<uint64_t> before_;
  std::vector<uint64_t> copied_;
  std::vector<uint64_t> image_;
  std::vector<uint64_t> batch_;
  std::vector<uint32_t> hashes_;
};

}  // namespace

StateTable first_layer(Budget& budget) {
  const uint64_t start = 0;
  StateTable layer(budget);
  layer.intern(as_key({&start, 1}));
  return layer;
}

void extend(Matrix& matrix, const StateTable& from, StateTable& to, const Step& step,
            std::span<const Table> tables, Weightings& effects, Budget& budget) {
  LayerBuilder builder(step, tables, effects, to, matrix);
  for (const uint32_t end = from.size(); matrix.sources < end; ++matrix.sources) {
    if (matrix.sources % 256 == 0) budget.poll();
    builder.expand(matrix.sources, from.key(matrix.sources));
  }
  builder.finish();
}

Matrix advance(StateTable& layer, const Step& step, std::span<const Table> tables, Weightings& effects,
               Budget& budget) {
  Matrix matrix;
  StateTable next(budget);
  next.expect(layer.size());
  extend(matrix, layer, next, step, tables, effects, budget);
  layer = std::move(next);
  return matrix;
}

}  // namespace statesum::sweep
