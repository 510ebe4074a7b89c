// The split-frontier sweep at its smallest: any rule on two adjacent cells, one thread.
// It uses no symmetry and does not meet in the middle.
// usage: split squares|colors WIDTH HEIGHT    prints the count modulo 2^61 - 1
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

using Lanes = uint64_t __attribute__((vector_size(64)));
constexpr size_t kLanes = 8;
constexpr uint64_t kPrime = (uint64_t{1} << 61) - 1;
constexpr uint64_t kPadding = ~uint64_t{0};
constexpr uint32_t kZeroSlot = 0, kTrashSlot = 1, kNoValue = ~uint32_t{0};
constexpr int kNoCell = -1;

struct Rule {
  int values;
  bool (*allows)(int, int);
};

static int cell(uint64_t word, int index) { return word >> (2 * index) & 3; }

// The legal contents of half a row, grouped by the cell next to the cut, each group padded to whole blocks.
struct Half {
  int cells;
  std::vector<uint64_t> words;
  std::vector<int> edge_of_block;
};

static Half make_half(Rule rule, int cells, int edge) {
  std::vector<uint64_t> words{0};
  for (int i = 0; i < cells; ++i) {
    std::vector<uint64_t> longer;
    for (uint64_t word : words)
      for (int value = 0; value < rule.values; ++value)
        if (i == 0 || rule.allows(cell(word, i - 1), value)) longer.push_back(word | uint64_t(value) << 2 * i);
    words.swap(longer);
  }
  Half half{cells, {}, {}};
  for (int value = 0; value < rule.values; ++value) {
    for (uint64_t word : words)
      if (cell(word, edge) == value) half.words.push_back(word);
    while (half.words.size() % kLanes != 0) half.words.push_back(kPadding);
    half.edge_of_block.resize(half.words.size() / kLanes, value);
  }
  return half;
}

struct Add {
  uint32_t sum, a, b;
};

// A straight-line program that replaces every cell of a half. A state with one predecessor costs nothing.
struct Circuit {
  std::vector<uint32_t> inputs, outputs;
  std::vector<Add> adds;
  uint32_t size = 0;
};

// `before` is the new cell left of the half, `after` the old cell right of it.
static Circuit trace(Rule rule, const Half& half, int before, int after) {
  Circuit circuit;
  std::map<uint64_t, uint32_t> layer;
  for (uint64_t word : half.words) {
    const bool legal = word != kPadding && (after == kNoCell || rule.allows(cell(word, half.cells - 1), after));
    circuit.inputs.push_back(legal ? layer[word] = circuit.size++ : kNoValue);
  }
  for (int i = 0; i < half.cells; ++i) {
    std::map<uint64_t, uint32_t> next;
    std::unordered_map<uint64_t, uint32_t> known_sums;
    for (auto [word, source] : layer)
      for (int value = 0; value < rule.values; ++value) {
        const int left = i == 0 ? before : cell(word, i - 1);
        if (!rule.allows(cell(word, i), value) || (left != kNoCell && !rule.allows(left, value))) continue;
        const uint64_t replaced = (word & ~(uint64_t{3} << 2 * i)) | uint64_t(value) << 2 * i;
        auto [target, first] = next.emplace(replaced, source);
        if (first) continue;
        auto [sum, fresh] = known_sums.emplace(uint64_t{target->second} << 32 | source, circuit.size);
        if (fresh) circuit.adds.push_back({circuit.size++, target->second, source});
        target->second = sum->second;
      }
    layer.swap(next);
  }
  for (uint64_t word : half.words) circuit.outputs.push_back(layer.contains(word) ? layer[word] : kNoValue);
  return circuit;
}

// Renames values to slots, reusing a slot once its value is dead, so that the scratch space stays in cache.
static Circuit allocate(Circuit circuit) {
  std::vector<uint32_t> uses(circuit.size), slot(circuit.size), unused;
  for (const Add& add : circuit.adds) ++uses[add.a], ++uses[add.b];
  for (uint32_t value : circuit.outputs)
    if (value != kNoValue) ++uses[value];
  circuit.size = kTrashSlot + 1;
  for (uint32_t& value : circuit.inputs) value = value == kNoValue ? kTrashSlot : slot[value] = circuit.size++;
  for (Add& add : circuit.adds) {
    for (uint32_t value : {add.a, add.b})
      if (--uses[value] == 0) unused.push_back(slot[value]);
    if (unused.empty()) unused.push_back(circuit.size++);
    slot[add.sum] = unused.back();
    unused.pop_back();
    add = {slot[add.sum], slot[add.a], slot[add.b]};
  }
  for (uint32_t& value : circuit.outputs) value = value == kNoValue ? kZeroSlot : slot[value];
  return circuit;
}

static inline void transpose(Lanes* rows, Lanes* out) {
  Lanes pairs[kLanes];
  for (int i = 0; i < 8; i += 2) {
    pairs[i] = __builtin_shuffle(rows[i], rows[i + 1], Lanes{0, 8, 2, 10, 4, 12, 6, 14});
    pairs[i + 1] = __builtin_shuffle(rows[i], rows[i + 1], Lanes{1, 9, 3, 11, 5, 13, 7, 15});
  }
  for (int i : {0, 1, 4, 5}) {
    rows[i] = __builtin_shuffle(pairs[i], pairs[i + 2], Lanes{0, 1, 8, 9, 4, 5, 12, 13});
    rows[i + 2] = __builtin_shuffle(pairs[i], pairs[i + 2], Lanes{2, 3, 10, 11, 6, 7, 14, 15});
  }
  for (int i = 0; i < 4; ++i) {
    out[i] = __builtin_shuffle(rows[i], rows[i + 4], Lanes{0, 1, 2, 3, 8, 9, 10, 11});
    out[i + 4] = __builtin_shuffle(rows[i], rows[i + 4], Lanes{4, 5, 6, 7, 12, 13, 14, 15});
  }
}

// Runs the circuit on one strip of 8 by 8 blocks, and leaves each block transposed for the other half.
static void run(const Circuit& circuit, Lanes* strip, size_t stride, Lanes* __restrict slots) {
  const size_t blocks = circuit.inputs.size() / kLanes;
  for (size_t block = 0; block < blocks; ++block)
    for (size_t i = 0; i < kLanes; ++i) {
      __builtin_prefetch(strip + (block + 4) * stride + i);
      slots[circuit.inputs[block * kLanes + i]] = strip[block * stride + i];
    }
  for (const Add add : circuit.adds) {
    const Lanes sum = slots[add.a] + slots[add.b], reduced = sum - kPrime;
    slots[add.sum] = sum < reduced ? sum : reduced;
  }
  for (size_t block = 0; block < blocks; ++block) {
    Lanes rows[kLanes];
    for (size_t i = 0; i < kLanes; ++i) {
      __builtin_prefetch(strip + (block + 4) * stride + i, 1);
      rows[i] = slots[circuit.outputs[block * kLanes + i]];
    }
    transpose(rows, strip + block * stride);
  }
}

static Lanes* zeroed_huge_pages(size_t count) {
  constexpr size_t kPage = size_t{2} << 20;
  const size_t bytes = (count * sizeof(Lanes) + kPage - 1) / kPage * kPage;
  void* memory = std::aligned_alloc(kPage, bytes);
  madvise(memory, bytes, MADV_HUGEPAGE);
  return static_cast<Lanes*>(std::memset(memory, 0, bytes));
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int width = std::atoi(argv[2]), height = std::atoi(argv[3]);
  const Rule rule = std::string(argv[1]) == "colors" ? Rule{3, [](int a, int b) { return a != b; }}
                                                     : Rule{2, [](int a, int b) { return (a & b) == 0; }};
  const Half left = make_half(rule, width / 2, width / 2 - 1), right = make_half(rule, width - width / 2, 0);
  std::vector<Circuit> sweep_left, sweep_right;
  uint32_t most_slots = 0;
  for (int edge = 0; edge < rule.values; ++edge) {
    sweep_left.push_back(allocate(trace(rule, left, kNoCell, edge)));
    sweep_right.push_back(allocate(trace(rule, right, edge, kNoCell)));
    most_slots = std::max({most_slots, sweep_left.back().size, sweep_right.back().size});
  }

  const size_t down = left.edge_of_block.size(), across = right.edge_of_block.size(), size = down * across * kLanes;
  Lanes* ways = zeroed_huge_pages(size);
  Lanes* slots = zeroed_huge_pages(most_slots);
  for (size_t l = 0; l < left.words.size(); ++l)
    for (size_t r = 0; r < right.words.size(); ++r)
      if (left.words[l] != kPadding && right.words[r] != kPadding &&
          rule.allows(left.edge_of_block[l / kLanes], right.edge_of_block[r / kLanes]))
        ways[(l / kLanes * across + r / kLanes) * kLanes + l % kLanes][r % kLanes] = 1;

  for (int row = 1; row < height; ++row) {
    for (size_t r = 0; r < across; ++r) run(sweep_left[right.edge_of_block[r]], ways + r * kLanes, across * kLanes, slots);
    for (size_t l = 0; l < down; ++l) run(sweep_right[left.edge_of_block[l]], ways + l * across * kLanes, kLanes, slots);
  }
  uint64_t total = 0;
  for (size_t i = 0; i < size; ++i)
    for (size_t lane = 0; lane < kLanes; ++lane) total = (total + ways[i][lane]) % kPrime;
  std::printf("%lu\n", total);
}
