#include <array>
#include <stdexcept>

#include "base/failure.h"
#include "cli/data/data_file.h"
#include "fuzz/files.h"
#include "fuzz/pieces.h"
#include "fuzz/request.h"
#include "fuzz/targets.h"
#include "syntax/parser.h"

namespace statesum::fuzz {
namespace {

std::filesystem::path path_with_ending(std::string_view ending) {
  constexpr std::array<std::string_view, 3> kKnown = {".csv", ".tsv", ".json"};
  const bool is_known = std::ranges::count(kKnown, ending) > 0;
  return scratch_folder() / std::string("data").append(is_known ? ending : ".txt");
}

// The user never sees this text, so could make nothing of a syntax error in it.
void expect_python(const std::string& value) {
  try {
    syntax::parse_expression(*syntax::decode_source("value", value));
  } catch (const Failure& failure) {
    throw std::logic_error("a file was read as a value that does not parse:\n" + failure.rendered());
  }
}

}  // namespace

void fuzz_data_file(std::string_view input) {
  static const Model kModel = Model::from_text("def echo(value=0):\n    return value\n", "echo");
  const std::filesystem::path path = path_with_ending(take_until(input, "\n"));
  write_file(path, input);

  try {
    Request request = read_request("dist");
    request.parameters = {{"value", cli::read_data_file(path)}};
    expect_python(request.parameters[0].second);
    answer(kModel, request);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::mismatch) throw;
  }
}

}  // namespace statesum::fuzz
