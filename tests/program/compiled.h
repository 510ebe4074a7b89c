// A model from its text, for the tests of program/ and process/.
#pragma once

#include <algorithm>
#include <string>

#include "program/model/instance.h"
#include "program/model/model_file.h"
#include "syntax/parser.h"

namespace statesum {

// The text defines `model`, and may use all of `random`. The machine is about to run it.
struct Compiled {
  explicit Compiled(const std::string& text, const Settings& settings = {})
      : file({syntax::decode_source("model.py", "from random import *\n" + text)}, "model"),
        instance(file, settings, budget) {
    instance.start();
  }

  const Code& code() { return *instance.machine().stack().frames[0].code; }

  std::ptrdiff_t calls_of(std::string_view function) {
    return std::ranges::count_if(code().instructions, [&](const Instruction& now) {
      return now.op == Op::call && code().lists[now.c].library_name == function;
    });
  }

  Budget budget;
  ModelFile file;
  Instance instance;
};

}  // namespace statesum
