// States as the codec writes them, and each quicker way to expand one against the plain way.
#include <gtest/gtest.h>

#include <map>

#include "process/explore/exploration.h"
#include "process/sums/summing.h"
#include "program/compiled.h"

namespace statesum {
namespace {

const Query kMean = {.question = "mean", .statistic = Query::Statistic::moments, .is_share = true};

struct Explored {
  Explored(const std::string& text, Shortcuts shortcuts)
      : model(text, {.shortcuts = shortcuts}), exploration(model.instance, &kMean, Measure::chance, true) {
    exploration.explore();
  }

  Rational mean() {
    return sum_up(exploration, kMean, nullptr, std::nullopt, Arithmetic::exact()).totals.parts[0].sum.exact();
  }
  double states() const { return exploration.work().states; }
  size_t edges() const { return stages_of(exploration)[0]->graph.edge_count(); }

  Compiled model;
  Exploration exploration;
};

const std::string kWalk = R"(
def model():
    x = y = 0
    while x < 60 and y < 60:
        x, y = (x + 1, y) if randrange(3) else (x, y + 2)
    return x * x % 7)";

TEST(Expansions, LanesAndShiftRulesFindTheSameGraph) {
  Explored plain(kWalk, Shortcuts().without(Shortcut::lanes).without(Shortcut::shift_rules));
  for (const Shortcut left_out : {Shortcut::lanes, Shortcut::shift_rules}) {
    Explored quick(kWalk, Shortcuts().without(left_out));
    EXPECT_EQ(quick.states(), plain.states());
    EXPECT_EQ(quick.edges(), plain.edges());
    EXPECT_EQ(quick.mean(), plain.mean());
  }
}

TEST(Expansions, WindowsGiveTheSameSumWithFewerEdges) {
  for (const char* step :
       {"x += randint(1, 70)", "x = 3 + (x - randint(-80, -8))", "x = x - (2 - randrange(3, 67))"}) {
    const std::string text =
        std::string("def model(x=0):\n    while x < 300: ") + step + "\n    return x * x";
    Explored plain(text, Shortcuts::none());
    Explored quick(text, Shortcuts());
    EXPECT_EQ(quick.mean(), plain.mean()) << step;
    EXPECT_LT(5 * quick.edges(), plain.edges()) << step;
  }
}

TEST(Expansions, TokensMergeRunsThatDifferByARenaming) {
  const std::string text = "def model():\n    return len({randrange(9) for _ in range(4)})";
  Explored plain(text, Shortcuts::none());
  Explored quick(text, Shortcuts().without(Shortcut::histories));
  EXPECT_EQ(quick.mean(), plain.mean());
  EXPECT_LT(5 * quick.states(), plain.states());
}

TEST(Expansions, AHelperIsSolvedOnceForItsArguments) {
  Explored quick(
      "def best(k): return max(randrange(k), randrange(k))\ndef model(): return best(3) * best(3) + best(2)",
      {});
  EXPECT_EQ(quick.exploration.summaries().counts(), (std::map<std::string, size_t>{{"best", 2}}));
  EXPECT_EQ(quick.mean(), Rational(13 * 13, 81) + Rational(3, 4));
}

TEST(StateCodec, WritesAStateAsItHasReadIt) {
  Explored explored(R"(
def model():
    deck = [1, 1, 2, 3]
    shuffle(deck)
    seen, days, u = {}, set(), random()
    for card in deck[:3]:
        seen[card] = seen.get(card, []) + [u < 1 / card]
        days.add(randrange(8))
    return len(seen[deck[0]]) * len(days))",
                    Shortcuts().without(Shortcut::counters));
  ProcessSource& source = explored.exploration.source();
  const StateTable& table = explored.exploration.explorer().table();

  int compared = 0;
  for (NodeId node = 1; node < table.size(); ++node) {
    if (!is_plain_state(table.key(node))) continue;
    source.load(table.key(node));
    ASSERT_EQ(source.state_now(), table.key(node));
    ++compared;
  }
  EXPECT_GT(compared, 50);
}

}  // namespace
}  // namespace statesum
