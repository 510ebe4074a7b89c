// Answers that are sealed as they should be, and that whoever prints them could not survive.
#include <gtest/gtest.h>

#include "base/failure.h"
#include "questions/answers/stored_answer.h"

namespace statesum {
namespace {

Answer with_sample(Sample::Lattice lattice) {
  Answer answer{.question = Question::sample};
  answer.samples.push_back({.lattice = lattice, .cells = {{"0", "0"}, {"1", "1"}}, .tiles = {0, 0}});
  return answer;
}

bool is_refused(const Answer& answer) {
  try {
    restored(stored(answer));
    return false;
  } catch (const Failure& failure) {
    return failure.message().find("damaged") != std::string::npos;
  }
}

TEST(DamagedAnswers, AnUnknownKindIsRefused) {
  constexpr int kUnknown = 99;
  EXPECT_FALSE(is_refused({.question = Question::sample, .number = Number{Number::Kind::residue}}));
  EXPECT_TRUE(is_refused({.question = static_cast<Question>(kUnknown)}));
  EXPECT_TRUE(is_refused({.number = Number{static_cast<Number::Kind>(kUnknown)}}));
  EXPECT_TRUE(is_refused(with_sample(static_cast<Sample::Lattice>(kUnknown))));
}

TEST(DamagedAnswers, ARecurrenceMustStartAtANumber) {
  EXPECT_FALSE(is_refused({.recurrence = Recurrence{.valid_from = "3"}}));
  for (const char* start : {"", "x", "3x", "99999999999999999999"})
    EXPECT_TRUE(is_refused({.recurrence = Recurrence{.valid_from = start}})) << start;
}

TEST(DamagedAnswers, ASampleMustBeARectangle) {
  Answer answer = with_sample(Sample::Lattice::grid);
  EXPECT_FALSE(is_refused(answer));
  answer.samples[0].cells[1].pop_back();
  EXPECT_TRUE(is_refused(answer));
  EXPECT_TRUE(is_refused(with_sample(Sample::Lattice::none)));
}

TEST(DamagedAnswers, EachPieceMustHaveATile) {
  Answer answer = with_sample(Sample::Lattice::tiling);
  EXPECT_FALSE(is_refused(answer));
  for (const char* piece : {"2", "-1", "x", ""}) {
    answer.samples[0].cells[0][0] = piece;
    EXPECT_TRUE(is_refused(answer)) << piece;
  }
}

TEST(DamagedAnswers, AnEdgeMustJoinNeighbors) {
  const auto with_edge = [](Sample::Site from, Sample::Site to) {
    Answer answer = with_sample(Sample::Lattice::edges);
    answer.samples[0].edges = {{from, to}};
    return answer;
  };
  EXPECT_FALSE(is_refused(with_edge({0, 0}, {0, 1})));
  EXPECT_FALSE(is_refused(with_edge({1, 1}, {0, 1})));
  EXPECT_TRUE(is_refused(with_edge({0, 0}, {1, 1})));
  EXPECT_TRUE(is_refused(with_edge({0, 1}, {0, 2})));
  EXPECT_TRUE(is_refused(with_edge({2, 0}, {2, 1})));
  EXPECT_TRUE(is_refused(with_edge({-1, 0}, {0, 0})));
}

}  // namespace
}  // namespace statesum
