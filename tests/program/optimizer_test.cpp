// Which loops and draws the optimizer changes. tests/differential/test_optimizer.py checks that they mean the
// same.
#include <gtest/gtest.h>

#include "program/compiled.h"

namespace statesum {
namespace {

// The lines of the body are separated by `|`.
std::string model_of(std::string body) {
  for (size_t bar = 0; (bar = body.find('|', bar)) != std::string::npos;) body.replace(bar, 1, "\n    ");
  return "def model(n=99, i=0, s=0):\n    " + body + "\n    return s\ndef spin(w): return randint(1, w)\n";
}

bool is_counted(const std::string& body) {
  return Compiled(model_of(body)).calls_of("builtins._passes") > 0;
}

bool is_appended_to(const std::string& body) {
  return Compiled(model_of(body + "|s = sum(r)")).calls_of("builtins._blank_of") > 0;
}

bool has_sum_after_draw(const std::string& body) {
  Compiled model(model_of(body));
  return std::ranges::any_of(model.code().result_uses,
                             [](const ResultUse& use) { return use.score != kNoOperand; });
}

TEST(CountedLoops, AreFoundHoweverTheyAreSpelt) {
  for (const char* body : {
           "while i < n: s += randrange(2); i += 1",
           "while n > i: i = 2 + i; s += randrange(2)",
           "while not 2 * i >= n + 1: s += randrange(2); i += 1",
           "while n: n -= 1; s += randrange(2)",
           "while (i := i + 1) != n: s += randrange(2)",
           "while s < 9 and n - i > 0: s, i = s + randrange(2), i + 1",
           "while True:|  s += randrange(2); i += 1|  if i == n: return s",
           "r = []|while len(r) < n: r.append(randrange(2))|s = sum(r)",
       }) {
    EXPECT_TRUE(is_counted(body)) << body;
  }
}

TEST(CountedLoops, AreLeftWhereAPassMayDifferOrTheBoundMayMove) {
  for (const char* body : {
           "while i < n: s += randrange(2); i -= 1",
           "while i < n: s += randrange(2) * i; i += 1",
           "while i < n: n -= randrange(2); i += 1; s += 1",
           "while i < n:|  if randrange(2): continue|  i += 1; s += 1",
           "r = [0]|while i < len(r): r += [0] * randrange(2); i += 1; s += 1",
           "r = []; t = r|while len(r) < n: r.append(0); t += [0] * randrange(2); s += 1",
       }) {
    EXPECT_FALSE(is_counted(body)) << body;
  }
}

TEST(FilledLists, AreFoundHoweverTheyAreMade) {
  for (const char* making : {"[0] * n", "n * [None]", "[0 for _ in range(n)]", "list([1] * n)"}) {
    EXPECT_TRUE(is_appended_to(std::string("r = ") + making + "|for i in range(len(r)): r[i] = randrange(2)"))
        << making;
  }
  EXPECT_TRUE(is_appended_to("r = [0] * n|while i < n: r[i] += randrange(2); i += 1"));
}

TEST(FilledLists, AreLeftWhereAnythingMaySeeThemHalfFull) {
  for (const char* body : {
           "r = [0] * n; t = r|for i in range(n): r[i] = randrange(2) + t[0]",
           "r = [0] * n|for i in range(n): r[i] = randrange(2) + r[i - 1]",
           "r = [0] * n|for i in range(n):|  r[i] = randrange(2)|  if r[i]: break",
           "r = [0] * n|try:|  for i in range(n): r[i] = 1 // randrange(2)|except ZeroDivisionError: pass",
       }) {
    EXPECT_FALSE(is_appended_to(body)) << body;
  }
}

TEST(WideDraws, MeetTheirSum) {
  for (const char* body : {"s += randint(1, n)", "s = 1 + randrange(n) + s", "s -= spin(n)",
                           "step = spin(n)|if i: i += 1|s += step|s *= i"}) {
    EXPECT_TRUE(has_sum_after_draw(body)) << body;
  }
  EXPECT_FALSE(has_sum_after_draw("step = randint(1, n)|i += s|s += step|s *= i"));
  EXPECT_FALSE(has_sum_after_draw("step = randint(1, n)|if i: s += step"));
}

TEST(Optimizer, DoesNothingWithoutShortcuts) {
  Compiled model(model_of("while i < n: s += spin(n); i += 1"), {.shortcuts = Shortcuts::none()});
  EXPECT_EQ(model.calls_of("builtins._passes") + model.calls_of("random.randint"), 0);
}

}  // namespace
}  // namespace statesum
