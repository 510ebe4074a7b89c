#include "report/pictures.h"

#include "report/bar_chart.h"
#include "report/lattice_pictures.h"

namespace statesum::report {

std::optional<std::string> as_svg(const Answer& answer) {
  if (answer.question == Question::dist) return bar_chart(answer);
  if (answer.question == Question::marginals) return heat_maps(answer);
  if (answer.question == Question::sample) return sample_pictures(answer);
  return std::nullopt;
}

}  // namespace statesum::report
