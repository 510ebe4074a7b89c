// Finds the model in a file.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "syntax/tree.h"

namespace statesum {

class ModelFile {
 public:
  // Without a name, the model is the one function that draws and that no other such function calls.
  ModelFile(std::unique_ptr<SourceFile> source, const std::string& function_name);

  const std::string& name() const { return name_; }

  const syntax::Node& module() const { return module_; }
  const SourceFile& source() const { return *source_; }

  // If the model was not named, and the top level prints what it draws: the advice to run that. Otherwise "".
  const std::string& advice_to_run() const { return advice_to_run_; }

  // For a script that has printed none: the commands to try.
  Failure without_estimate() const;

 private:
  std::string choose_function();
  void expect_function(const std::string& name) const;

  std::unique_ptr<SourceFile> source_;
  syntax::Node module_;
  std::string name_;
  std::string advice_to_run_;
};

// The last top-level definition of the function, or null.
const syntax::Node* find_function(const syntax::Node& module, std::string_view name);

}  // namespace statesum
