// Second opinions on an answer: by another route, and by the plain program, which shares no shortcut with it.
#pragma once

#include "questions/routes/inquiry.h"

namespace statesum {

// One serves all the answers of a job, so that a long range does not wait for the plain program at each.
class Verifier {
 public:
  // Adds notes that say what was compared. Throws a Failure on a difference.
  void verify(const Inquiry& inquiry, const Parameters& parameters, Answer& answer);

 private:
  void verify_recurrence(const Inquiry& inquiry, const Parameters& parameters, Answer& answer);
  bool compare_with_plain(const Inquiry& inquiry, const Parameters& parameters, const Answer& answer);
  bool compare_with_trials(const Inquiry& inquiry, const Parameters& parameters, const Answer& answer);

  // Whether the work was done within a part of the spare time.
  bool try_quickly(const Inquiry& inquiry, const std::function<void(Budget&, double seconds)>& work);

  double spare_seconds_ = 4;
};

// The options for the other route: an exact answer is checked modulo a prime that no solver uses.
Options second_options(const Options& options, const Answer& answer);

// Compares with the answer that `route` has found with those options, and adds a note.
void expect_agreement(Answer& answer, const Answer& second, const Options& options, const std::string& route);

}  // namespace statesum
