#include <gtest/gtest.h>

#include "syntax/outline.h"

namespace statesum::syntax {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(Grammar, Expressions) {
  const Cases cases = {
      {"1 - 2 - 3 * 4", "(binary - (binary - 1 2) (binary * 3 4))"},
      {"-a ** -b ** c", "(unary - (binary ** a (unary - (binary ** b c))))"},
      {"a | b ^ c & d << 1", "(binary | a (binary ^ b (binary & c (binary << d 1))))"},
      {"not a < b is not c", "(unary not (comparison a (comparator < b) (comparator is not c)))"},
      {"a or b and c or d not in e", "(logical or a (logical and b c) (comparison d (comparator not in e)))"},
      {"1if a else 2", "(conditional a 1 2)"},
      {"(n := 1), *r", "(tuple (walrus n 1) (starred r))"},
      {"lambda a, *, b=1: a", "(lambda (parameters (parameter a _) (parameter = b 1)) a)"},
      {"f(a, k=1, *b, **c).d", "(attribute d (call f a (keyword k 1) (starred b) (double_starred c)))"},
      {"g[::2, 1:]", "(subscript g (tuple (slice _ _ 2) (slice 1 _ _)))"},
      {"f(x for x, in y if z)",
       "(call f (comprehension generator x (for_clause (tuple x) y) (if_clause z)))"},
      {"{1: 2, **a}, {1}, {}, ()", "(tuple (dict (entry 1 2) (double_starred a)) (set 1) (dict) (tuple))"},
      {"[0xFF, 0b1_1, 1_000, .5, 5., 1E-3]", "(list 255 3 1000 0.5 5.0 1e-3)"},
      {"0x1_0000_0000_0000_0000", "18446744073709551616"},
      {R"('a\x41\101\u00e9\q' r"\n" """b"c""")", R"('aAAé\q\nb"c')"},
      {R"(f"{{{a!r:>{w}}" "b")", "(f_string '{' (formatted r a (f_string '>' (formatted w _))) 'b')"},
      {R"(f"{d["k"] = }")", R"((f_string 'd["k"] = ' (formatted r (subscript d 'k') _)))"},
      {"b'x', 2j", "(tuple (unsupported a bytes literal) (unsupported a complex number))"},
      {"größe", "größe"},
  };
  for (const auto& [text, tree] : cases) EXPECT_EQ(expression_outline(text), tree);
}

TEST(Grammar, Statements) {
  const Cases cases = {
      {"a = b, *c = 1; d //= 2; e: int; f: int = 3;",
       "(assign a (tuple b (starred c)) 1) (augmented // d 2) (pass) (assign f 3)"},
      {"if a: pass\nelif b:\n\tx\nelse: y",
       "(if a (block (pass)) (block (if b (block (expression x)) (block (expression y)))))"},
      {"for i in a, b:\n  break\nelse:\n  del i", "(for i (tuple a b) (block (break)) (block (del i)))"},
      {"@d\ndef f[T](a: int, /, *b) -> int:\n  yield",
       "(function f (parameters (parameter / a _) (parameter * b _)) (block (expression (yield _))) d)"},
      {"try: a\nexcept E as e: raise\nfinally: b",
       "(try (block (expression a)) (block) (block (expression b)) (handler E e (block (raise _))))"},
      {"import a.b as c\nfrom .d import (e,)\nfrom f import *",
       "(import (alias a.b c)) (import_from .d (alias e _)) (import_from f (alias * _))"},
      {"with (a as b, c): pass", "(with (block (pass)) (entry a b) (entry c _))"},
      {"class A(B): x = \\\n1", "(class A (tuple B) (block (assign x 1)))"},
      {"print 'a', b,\nprint >>f, c\nprint ('d') % e",
       "(expression (call print 'a' b)) (expression (call print c)) (expression (call print (binary % 'd' "
       "e)))"},
      {"match = 1", "(assign match 1)"},
  };
  for (const auto& [text, tree] : cases) EXPECT_EQ(module_outline(text), tree);
}

TEST(Grammar, SpansCoverBrackets) {
  const SourceFile file("test.py", "(a + b) * (c)  # comment");
  EXPECT_EQ(parse_expression(file).span.text(), "(a + b) * (c)");
}

}  // namespace
}  // namespace statesum::syntax
