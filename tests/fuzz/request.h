// A question in the words of the command line. Unlike the program's reader, this one cannot name a file or
// raise a limit, so it is safe on any input.
#pragma once

#include <statesum/statesum.h>

namespace statesum::fuzz {

struct Request {
  Question question = Question::prob;
  std::string function;
  Parameters parameters;
  std::optional<Model::Range> range;
  Options options;
};

// Passes over the words that it does not know. The options have one thread, and little time and memory.
Request read_request(std::string_view line);

// Asks, and writes each answer in all the forms of text. Gives the bare answers. Throws an Error.
std::string answer(const Model& model, const Request& request);

}  // namespace statesum::fuzz
