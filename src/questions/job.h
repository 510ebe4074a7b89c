// One call of the public interface, with its communicator, its checkpoint and its budget.
#pragma once

#include <functional>

#include "base/checkpoint.h"
#include "questions/checks/verifying.h"

namespace statesum {

class Job {
 public:
  using OnAnswer = std::function<void(const Answer&)>;

  // `text_sum` is the checksum of the model's text, and `settings` names all that the job will ask for.
  Job(const ModelFile& file, uint64_t text_sum, Question question, const Options& options,
      const std::string& settings);

  Answer answer(const Parameters& parameters);
  void answer_range(const Parameters& parameters, const Model::Range& range, const OnAnswer& on_answer);
  void answer_all(std::span<const Parameters> settings, const OnAnswer& on_answer);

 private:
  Answer answer_within(Budget& budget, const Parameters& parameters);
  void save(const Parameters& parameters, Answer& answer) const;
  std::string try_alone(const Parameters& parameters);

  const ModelFile& file_;
  Question question_;
  const Options& options_;

  Communicator communicator_;
  std::optional<Checkpoint> checkpoint_;
  Budget budget_;
  Verifier verifier_;
};

// "m=3 n=4", in the order of the names.
std::string describe(Parameters parameters);

}  // namespace statesum
