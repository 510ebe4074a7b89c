// Models that are C++ types, against the same models in Python.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <statesum/native.h>

#include <map>
#include <random>

namespace {

struct Word {
  std::string letters;

  bool operator==(const Word&) const = default;
};

}  // namespace

template <>
struct std::hash<Word> {
  size_t operator()(const Word& word) const { return std::hash<std::string>()(word.letters); }
};

namespace statesum {
namespace {

// A table of moves. A target of -1 ends the run with the reward, and -2 drops it.
struct Table {
  using State = int;

  struct Entry {
    int target;
    int multiplicity;
    int reward;
  };

  std::vector<std::vector<Entry>> rows;

  static int start() { return 0; }

  void step(int state, Moves<int>& moves) const {
    int total = 0;
    for (const Entry& entry : rows[state]) total += entry.multiplicity;

    for (const Entry& entry : rows[state]) {
      const Move move = {{1, total}, static_cast<uint64_t>(entry.multiplicity), {entry.reward, 2}};
      if (entry.target >= 0) moves.to(entry.target, move);
      if (entry.target == -1) moves.end(0, move);
      if (entry.target == -2) moves.drop(move);
    }
  }

  std::string in_python(const std::string& loop) const {
    std::string table;
    for (const std::vector<Entry>& row : rows) {
      table += "[";
      for (const Entry& entry : row) {
        for (int copy = 0; copy < entry.multiplicity; ++copy)
          table += fmt::format("({}, {}),", entry.target, entry.reward);
      }
      table += "],";
    }
    return fmt::format(R"(from random import choice
from statesum import require
def model():
    state = total = 0
    {}:
        state, reward = choice([{}][state])
        require(state != -2)
        total += reward / 2
        if state == -1:
            return total
    return total + state
)",
                       loop, table);
  }
};

struct TimedTable : Table {
  int count = 0;

  int steps() const { return count; }
  static Fraction outcome(int state) { return state; }
};

// Every state can end, so every run does. Without cycles, moves lead only to later states.
Table random_table(std::mt19937& random, bool has_cycles) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  Table table{std::vector<std::vector<Table::Entry>>(1 + below(5))};
  const int size = static_cast<int>(table.rows.size());

  for (int state = 0; state < size; ++state) {
    table.rows[state].push_back({-1, 1 + below(2), below(7) - 3});
    for (int count = below(4); count > 0; --count) {
      const int target = below(size + 1) - 1;
      table.rows[state].push_back(
          {target >= 0 && (has_cycles || target > state) ? target : -2, 1 + below(3), below(7) - 3});
    }
  }
  return table;
}

std::map<std::string, std::string> numbers_of(const Answer& answer) {
  std::map<std::string, std::string> numbers;
  if (answer.number) numbers["number"] = answer.number->exact;
  if (answer.runs) numbers["runs"] = answer.runs->exact;
  for (const Outcome& outcome : answer.outcomes) numbers[outcome.outcome] = outcome.number.exact;
  return numbers;
}

TEST(NativeModel, AgreesWithTheSameModelInPython) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Table acyclic = random_table(random, false);
    const Table cyclic = random_table(random, true);
    const TimedTable timed = {cyclic, static_cast<int>(seed % 6)};
    const Options verified = {.verify = true};

    for (const Question question :
         {Question::mean, Question::variance, Question::dist, Question::max, Question::min}) {
      const auto expected = [&](const Table& table, const std::string& loop) {
        return numbers_of(Model::from_text(table.in_python(loop)).ask(question));
      };
      EXPECT_EQ(numbers_of(ask(acyclic, question, verified)), expected(acyclic, "while True"));
      EXPECT_EQ(numbers_of(ask(timed, question, verified)),
                expected(cyclic, fmt::format("for _ in range({})", timed.count)));
      if (question != Question::mean && question != Question::variance) continue;
      EXPECT_EQ(numbers_of(ask(cyclic, question, verified)), expected(cyclic, "while True"));
    }
  }
}

// Flips a coin until the last three show one of two words.
struct Penney {
  using State = Word;

  static Word start() { return {}; }

  static void step(const Word& word, Moves<Word>& moves) {
    if (word.letters == "THH" || word.letters == "HHH") return moves.end(word.letters == "THH");
    for (const char side : {'H', 'T'})
      moves.to({word.letters.substr(word.letters.size() / 3) + side}, {.chance = {1, 2}});
  }
};

TEST(NativeModel, TakesStatesWithAHashOfTheirOwn) {
  EXPECT_EQ(ask(Penney(), Question::prob).number->exact, "7/8");
  EXPECT_EQ(ask(Penney(), Question::count).number->exact, "inf");
  EXPECT_EQ(ask(Penney(), Question::prob, {.modulus = 11}).number->residue, "5");
}

TEST(NativeModel, SamplesOnlySuccesses) {
  for (const Sample& sample : ask(Penney(), Question::sample, {.samples = 50, .seed = 1}).samples) {
    const std::string moves = fmt::format("{}", fmt::join(sample.draws, ""));
    EXPECT_EQ(moves.find("100"), moves.size() - 4) << moves;
    EXPECT_FALSE(moves.starts_with("000"));
  }
}

struct Trap {
  using State = int;

  Fraction staying;

  static int start() { return 0; }

  void step(int state, Moves<int>& moves) const {
    if (state == 1) return moves.to(1, {.chance = staying});
    moves.to(1, {.chance = {1, 3}});
    moves.end(true, {.chance = {2, 3}});
  }
};

TEST(NativeModel, TellsOfRunsThatNeverEnd) {
  const Answer answer = ask(Trap{1}, Question::prob);
  EXPECT_EQ(answer.number->exact, "2/3");
  EXPECT_EQ(answer.unfinished->exact, "1/3");
  EXPECT_THROW(ask(Trap{1}, Question::mean), Error);
}

TEST(NativeModel, RefusesWhatMakesNoSense) {
  for (const Fraction staying : {Fraction(1, 2), Fraction(-1), Fraction(1, 0)})
    EXPECT_THROW(ask(Trap{staying}, Question::prob), Error);
  EXPECT_THROW(ask(Trap{1}, Question::marginals), Error);
  EXPECT_THROW(ask(TimedTable{{{{{0, 1, 0}}}}, -1}, Question::mean), Error);
  EXPECT_THROW(ask(Table{{{{-1, 1, 5}}}}, Question::prob), Error);
}

}  // namespace
}  // namespace statesum
