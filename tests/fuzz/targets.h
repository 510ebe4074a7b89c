// What each fuzzer does with one input. A refusal is correct and returns; anything thrown is a finding.
#pragma once

#include <string_view>

namespace statesum::fuzz {

// Any bytes, as a model file and as an expression.
void fuzz_parser(std::string_view input);

// A model file whose first line asks a question, as in tests/conformance: `#> mean :die n=6`.
void fuzz_model(std::string_view input);

// A line with the ending of a file's name, then the bytes of that file, which becomes a parameter.
void fuzz_data_file(std::string_view input);

// One file of an interrupted run, which is then resumed. saved_input.h has the form.
void fuzz_checkpoint(std::string_view input);

}  // namespace statesum::fuzz
