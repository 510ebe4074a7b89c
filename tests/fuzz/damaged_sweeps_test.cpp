// Files of a sweep that are sealed as they should be, around records that no sweep writes.
#include <gtest/gtest.h>

#include "fuzz/saved_input.h"
#include "fuzz/saved_runs.h"
#include "numbers/stored.h"

namespace statesum::fuzz {
namespace {

// The blocks are those after the key.
bool is_refused(const std::string& title, Blocks blocks) {
  SavedFile file = saved_files().at(title);
  file.request.options.timeout.reset();
  blocks.insert(blocks.begin(), unsealed(file.bytes()).front());
  try {
    file.resume_with(sealed(blocks));
    return false;
  } catch (const Error& error) {
    return std::string_view(error.what()).find("damaged") != std::string_view::npos;
  }
}

std::string record_of(const Quantity& number, RecordWriter record = {}) {
  write_quantity(record, number);
  return record.bytes();
}

// One state after one row.
Blocks frontier(const std::string& state, const Quantity& number, uint64_t lanes = 1) {
  std::string states = RecordWriter().text(state).word(0).bytes();
  for (uint64_t lane = 0; lane < lanes; ++lane) states += record_of(number);
  return {RecordWriter().word(1).word(1).word(lanes).bytes(), states};
}

const std::string kEmptyState(8, '\0');

TEST(DamagedSweeps, ANumberOfAnotherArithmeticIsRefused) {
  EXPECT_FALSE(is_refused("modular-sum-1", {record_of(Residue{1, 1000000007})}));
  EXPECT_TRUE(is_refused("modular-sum-1", {record_of(Residue{1, 7})}));
  EXPECT_TRUE(is_refused("modular-sum-1", {record_of(Interval::of_double(1))}));
  EXPECT_TRUE(is_refused("doubles-sum-1", {record_of(Residue{1, 7})}));
  EXPECT_TRUE(is_refused("doubles-sum-1", {record_of(Interval::of_double(1, INT64_MAX / 2))}));
  EXPECT_TRUE(is_refused("series-frontier-1", frontier(kEmptyState, Residue{1, 7})));
  EXPECT_TRUE(is_refused("torus-pieces-1",
                         {record_of(Interval::of_double(1), RecordWriter().word(1).word(0).word(1))}));
}

TEST(DamagedSweeps, AStateMustFitItsRow) {
  EXPECT_FALSE(is_refused("residues-frontier-1", frontier(kEmptyState, 1)));
  EXPECT_TRUE(is_refused("residues-frontier-1", frontier("", 1)));
  EXPECT_TRUE(is_refused("residues-frontier-1", frontier(kEmptyState, 1, 2)));
  EXPECT_TRUE(is_refused("moments-frontier-1", frontier(kEmptyState, 1, 4)));
}

TEST(DamagedSweeps, AScaleMustBeWithinReach) {
  const auto head_with_exponent = [](int64_t exponent) {
    const std::string stored = unsealed(saved_files().at("doubles-head-1").bytes())[1];
    RecordReader old(stored);
    RecordWriter head;
    head.word(old.word()).text(RecordWriter().word(0).word(exponent).word(0).bytes());
    old.text();
    return head.word(old.word()).word(old.word()).bytes();
  };
  EXPECT_FALSE(is_refused("doubles-head-1", {head_with_exponent(-400)}));
  EXPECT_TRUE(is_refused("doubles-head-1", {head_with_exponent(INT64_MIN)}));
}

}  // namespace
}  // namespace statesum::fuzz
