#include <gtest/gtest.h>

#include <random>

#include "base/failure.h"
#include "syntax/outline.h"

namespace statesum::syntax {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(SyntaxErrors, NameTheLineAndTheCause) {
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"x = 1\nif x\n  y", 2, "add a colon"},
      {"if x = 1:\n  y", 1, "`==`"},
      {"x = “H”", 1, "curly quote"},
      {"x = 1\ny = 'a\nz = 2", 2, "never closed"},
      {"x = f(1,\n  2\ny = 3", 1, "`(` is never closed"},
      {"x = [1,\n  2)", 2, "does not match"},
      {"x = [1,\n  2\n  3]", 2, "comma"},
      {"if x:\ny", 2, "indented block"},
      {"x\n  y", 2, "is indented"},
      {"if x:\n    y\n  z", 3, "matches no block"},
      {"if x:\n\ty\n        z", 3, "tabs"},
      {"f(1) = 2", 1, "cannot assign to the result of a call"},
      {"if a: b\nelse if c: d", 2, "`elif`"},
      {"whlie x:\n  y", 1, "`while`"},
      {"a && b", 1, "`and`"},
      {"i++", 1, "+= 1"},
      {"x = 010", 1, "zeros"},
      {"x = 2n", 1, "`*`"},
      {"def f(a=1, b): pass", 1, "no default"},
      {"f(a=1, 2)", 1, "without a name"},
      {"for i in x:\n  def f(): break", 2, "outside any loop"},
      {"x = f'{a'", 1, "never closed"},
      {"x = 'C:\\Users'", 1, "backslash"},
      {"x =\u00a01", 1, "U+00A0"},
  };
  for (const auto& [text, line, words] : cases) {
    const std::string error = first_error(text);
    EXPECT_TRUE(error.starts_with(std::to_string(line) + ":")) << text << "\n" << error;
    EXPECT_NE(error.find(words), std::string::npos) << text << "\n" << error;
  }
}

TEST(Recovery, LaterStatementsStillParse) {
  for (const char* bad :
       {"!pip install x  # it's (", "%matplotlib inline", "hist?", "print(f(1)", "'open", "f('open)",
        "'''open", "f(1))", "if a\n  f()\nelse:\n  g()", "f'{a", "f'{a:", "$"}) {
    EXPECT_EQ(module_outline(std::string(bad) + "\nz = 1\n"), "(broken (tuple)) (assign z 1)") << bad;
  }
}

TEST(Recovery, AnErrorStaysInItsBlock) {
  EXPECT_EQ(
      module_outline("def f():\n    a = (\n    b = 1\n  c\nd"),
      "(function f (parameters) (block (broken (tuple a)) (assign b 1) (broken (tuple)))) (expression d)");
}

TEST(Recovery, GuessesWhatABrokenStatementDefines) {
  EXPECT_EQ(module_outline("@d\ndef f(a b):\n  c = 1"), "(broken (tuple f))");
  EXPECT_EQ(module_outline("for i in r\n  t[j] += f(k=1)\n  u.append(v)"), "(broken (tuple i t u))");
  EXPECT_EQ(module_outline("%time a, b = f()"), "(broken (tuple time a b))");
}

TEST(Limits, BracketsMayBeTwoHundredDeep) {
  EXPECT_EQ(first_error(repeated("[", 200) + repeated("]", 200)), "");
  EXPECT_NE(first_error(repeated("[", 201) + repeated("]", 201)).find("200 deep"), std::string::npos);
}

TEST(Limits, LongChainsAreErrorsRatherThanCrashes) {
  for (const char* link : {"1+", "-", "not ", "2**", "lambda: ", "1 if 1 else ", "f().", "lambda a="}) {
    EXPECT_NE(first_error(repeated(link, 50'000) + "x").find("levels deep"), std::string::npos) << link;
  }
  EXPECT_NE(first_error("if a: b\n" + repeated("elif a: b\n", 20'000)).find("levels deep"),
            std::string::npos);
  EXPECT_EQ(first_error(repeated("1+", 900) + repeated("1 and ", 20'000) + "1"), "");
  EXPECT_NE(first_error(repeated("x = (\n", 50'000)), "");
}

TEST(Recovery, AnyJumbleOfTokensGivesATree) {
  const std::vector<std::string> pieces = {
      "(", ")",  "[", "]",     "{",      "}",       "f'",   "'",      "'''",   "\n",    "\n  ",
      ":", ",",  "=", "*",     "a",      "1",       " if ", " else ", "def ",  " for ", " in ",
      "@", "\\", "!", "with ", "print ", "lambda ", "try",  "é",      "class "};
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto length = random() % 12; length > 0; --length) text += pieces[random() % pieces.size()];

    const SourceFile file("test.py", text);
    for (const Node& statement : parse_module(file).children) {
      ASSERT_LE(statement.span.begin, statement.span.end) << text;
      ASSERT_LE(statement.span.end, text.size()) << text;
    }
  }
}

TEST(Decoding, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(decode_source("a.py", "\xEF\xBB\xBFx\r\ny\rz")->text(), "x\ny\nz");
  EXPECT_EQ(decode_source("a.py", "\n# -*- coding: ISO-8859-1 -*-\n\xE9")->line(3), "é");
  EXPECT_EQ(decode_source("a.py", "# coding: cp1252\nx")->line(2), "x");
}

TEST(Decoding, RefusesWhatIsNotText) {
  EXPECT_THROW(decode_source("a.py", "x = '\xE9'"), Failure);
  EXPECT_THROW(decode_source("a.py", "\xFF\xFEx"), Failure);
  EXPECT_THROW(decode_source("a.py", std::string("x\0", 2)), Failure);
  EXPECT_THROW(decode_source("a.py", "# coding: cp1252\n\xC3\xA9"), Failure);

  const std::string largest(size_t{16} << 20, ' ');
  EXPECT_NO_THROW(decode_source("a.py", largest));
  EXPECT_THROW(decode_source("a.py", largest + " "), Failure);
}

}  // namespace
}  // namespace statesum::syntax
