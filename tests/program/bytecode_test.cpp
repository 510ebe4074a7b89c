// Blocks, dominators, definitions and the editor, against searches that follow their definitions.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "program/bytecode/definitions.h"
#include "program/bytecode/editor.h"
#include "program/compiled.h"

namespace statesum {
namespace {

std::string random_block(std::mt19937& random, int depth, bool is_in_loop) {
  const std::string margin(4 * static_cast<size_t>(depth), ' ');
  const auto inner = [&](bool loops) { return random_block(random, depth + 1, loops); };

  std::string text;
  for (auto left = 1 + random() % 3; left > 0; --left) {
    const std::string name(1, "abc"[random() % 3]);
    const auto kind = random() % (depth < 4 ? 8 : 4);
    text += margin;
    if (kind < 2) text += name + " = a + randrange(2)\n";
    if (kind == 2) text += is_in_loop ? "break\n" : "return b\n";
    if (kind == 3) text += is_in_loop ? "continue\n" : "pass\n";
    if (kind == 4) text += "if " + name + ":\n" + inner(is_in_loop);
    if (kind == 4) text += margin + "else:\n" + inner(is_in_loop);
    if (kind == 5) text += "while " + name + " < 3:\n" + inner(true);
    if (kind == 6) text += "for " + name + " in range(2):\n" + inner(true);
    if (kind == 7) text += "try:\n" + inner(is_in_loop) + margin + "except ValueError:\n" + inner(is_in_loop);
  }
  return text;
}

template <class Check>
void for_random_functions(Check check) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const std::string text =
        "def model():\n    a = b = c = 0\n" + random_block(random, 1, false) + "    return a + b + c\n";
    SCOPED_TRACE(text);
    Compiled model(text, {.shortcuts = Shortcuts::none()});
    check(model.code());
  }
}

std::set<uint32_t> reached_without(const Code& code, uint32_t barred) {
  std::set<uint32_t> reached;
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const uint32_t pc = pending.back();
    pending.pop_back();
    if (pc != barred && reached.insert(pc).second)
      for_each_successor(code, pc, [&](uint32_t next, bool) { pending.push_back(next); });
  }
  return reached;
}

TEST(ControlFlow, AnInstructionDominatesThoseThatNoRunReachesWithoutIt) {
  for_random_functions([](const Code& code) {
    const ControlFlow flow(code);
    const std::set<uint32_t> all = reached_without(code, UINT32_MAX);
    for (const uint32_t earlier : all) {
      const std::set<uint32_t> others = reached_without(code, earlier);
      for (const uint32_t later : all) ASSERT_EQ(flow.dominates(earlier, later), !others.contains(later));
    }
  });
}

TEST(ControlFlow, EachLoopOfTheSourceIsOneLoop) {
  Compiled model(R"(
def model(a=0):
    while True:
        while a < randrange(9):
            a += 1
            if a == 2: continue
        if a: break
    return a)");
  const ControlFlow flow(model.code());
  ASSERT_EQ(flow.loops().size(), 2);
  EXPECT_EQ(flow.loops()[0].head(), flow.loops()[1].head());
  EXPECT_EQ(flow.loop_of(flow.loops()[0].head()), flow.loops().data());
}

TEST(Definitions, AnOnlyDefinitionHasThatUse) {
  int found = 0;
  for_random_functions([&](const Code& code) {
    const ControlFlow flow(code);
    for (const uint32_t pc : reached_without(code, UINT32_MAX)) {
      const Operand operand = code.instructions[pc].a;
      const std::optional<uint32_t> definition = only_definition(flow, pc, operand);
      if (!definition) continue;

      ++found;
      ASSERT_TRUE(flow.dominates(*definition, pc));
      ASSERT_EQ(std::ranges::count(uses_of(flow, *definition), pc), 1);
    }
  });
  EXPECT_GT(found, 200);
}

TEST(CodeEditor, JumpsAndHandlersFollowTheirInstructions) {
  for_random_functions([](const Code& before) {
    Code after = before;
    CodeEditor editor(after);
    for (uint32_t pc = 0; pc < before.instructions.size(); ++pc) {
      editor.keep(pc);
      editor.emit({.op = Op::check_bound, .a = 0}, pc);
    }
    editor.finish();

    for (uint32_t pc = 0; pc < before.instructions.size(); ++pc) {
      std::multiset<uint32_t> wanted;
      std::multiset<uint32_t> got;
      for_each_successor(
          before, pc, [&](uint32_t next, bool goes_on) { wanted.insert(goes_on ? 2 * pc + 1 : 2 * next); });
      for_each_successor(after, 2 * pc, [&](uint32_t next, bool) { got.insert(next); });
      ASSERT_EQ(got, wanted);
    }
  });
}

}  // namespace
}  // namespace statesum
