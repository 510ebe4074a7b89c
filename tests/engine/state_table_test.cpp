#include "engine/state_table.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>

namespace statesum {
namespace {

// Half of the hashes fall just before the end of a table of some size, so that searches run on to its start.
uint32_t crowded_hash(std::mt19937& random) {
  const uint32_t hash = random();
  return random() % 2 == 0 ? hash : (hash | ((uint32_t{16} << random() % 8) - 1)) - random() % 4;
}

TEST(StateTable, NumbersKeysAsAMapDoesWhileItGrows) {
  struct Known {
    uint32_t id;
    uint32_t hash;
  };

  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    SCOPED_TRACE(round);
    Budget budget;
    StateTable table(budget);
    std::map<std::string, Known> known;

    for (int step = 0; step < 1500; ++step) {
      if (random() % 300 == 0) table.expect(known.size() * (1 + random() % 9));

      const std::string key = std::string(random() % 3 * 9, 'x') + std::to_string(random() % 500);
      const Known fresh = {static_cast<uint32_t>(known.size()), crowded_hash(random)};
      const Known entry = known.emplace(key, fresh).first->second;
      ASSERT_EQ(table.intern(key, entry.hash), entry.id);
    }

    for (const auto& [key, entry] : known) {
      ASSERT_EQ(table.intern(key, entry.hash), entry.id);
      ASSERT_EQ(table.key(entry.id), key);
    }
    ASSERT_EQ(table.size(), known.size());
  }
}

}  // namespace
}  // namespace statesum
