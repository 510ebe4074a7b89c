#include "report/svg/pictures.h"

#include "report/svg/bar_chart.h"
#include "report/svg/lattice_pictures.h"
#include "report/svg/network_pictures.h"
#include "report/svg/policy_chart.h"

namespace statesum::report {

std::optional<std::string> as_svg(const Answer& answer) {
  if (answer.question == Question::dist) return bar_chart(answer);
  if (!answer.policy.empty()) return policy_chart(answer);
  if (has_network(answer)) return network_pictures(answer);
  if (answer.question == Question::marginals) return heat_maps(answer);
  if (answer.question == Question::sample) return sample_pictures(answer);
  return std::nullopt;
}

}  // namespace statesum::report
