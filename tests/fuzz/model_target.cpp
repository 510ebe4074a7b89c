#include "fuzz/pieces.h"
#include "fuzz/request.h"
#include "fuzz/targets.h"
#include "report/formats.h"

namespace statesum::fuzz {

void fuzz_model(std::string_view input) {
  std::string_view line = input.substr(0, input.find('\n'));
  take_until(line, "#> ");
  const Request request = read_request(take_until(line, " => "));
  try {
    if (request.question == Question::run) {
      report::as_json(Script::from_text(input).run(request.parameters, request.options));
    } else {
      answer(Model::from_text(input, request.function), request);
    }
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::mismatch) throw;
  }
}

}  // namespace statesum::fuzz
