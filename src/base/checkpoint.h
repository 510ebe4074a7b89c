// A folder in which one question keeps its work: a file for each key. docs/large-runs.md has the format.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/communicator.h"
#include "base/sealed_file.h"

namespace statesum {

class Checkpoint {
 public:
  // What the folder is for, part by part: the model, the question, the parameters...
  using Identity = std::vector<std::pair<std::string, std::string>>;

  // Makes the folder if it is new. Throws a Failure if it holds anything but work of this identity.
  Checkpoint(std::filesystem::path folder, const Identity& identity, double seconds_between_saves,
             const Communicator& communicator);

  // Whether long work should be saved now. The wait starts again at `note_saved`, and is never shorter than
  // several saves, so that a slow disk cannot take most of the time.
  bool is_due() const;
  void note_saved(int64_t began);

  // Whether a small result that was begun then is worth a file of its own.
  bool is_worth_saving(int64_t began) const;

  // A key begins with a word that says what it is for.
  bool has(const std::string& key) const;
  std::optional<std::string> load(const std::string& key) const;
  void save(const std::string& key, const std::string& record) const;
  void remove(const std::string& key) const;

  // For what is too large to copy. The file of `open` must be there.
  SealedReader open(const std::string& key) const;
  SealedWriter create(const std::string& key) const;

 private:
  std::filesystem::path path_of(const std::string& key) const;
  void claim(const Identity& identity) const;
  void expect_own(const Identity& identity) const;

  std::filesystem::path folder_;
  double interval_;  // in nanoseconds
  int64_t last_save_;
  int64_t last_duration_ = 0;
};

}  // namespace statesum
