// Finds the model in a file.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <functional>
#include <map>
#include <optional>
#include "base/failure.h"
#include "syntax/notebook.h"
#include "syntax/tree.h"

namespace statesum {

class ModelFile {
 public:
  // Gives the name and the bytes of the file that an import of that module would find.
  using Folder = std::function<std::optional<std::pair<std::string, std::string>>(const std::string& module)>;

  // Without a name, the model is the one function that draws and that no other such function calls.
  ModelFile(syntax::Document document, const std::string& function_name, const Folder& folder = nullptr);

  const std::string& name() const { return name_; }

  const syntax::Node& module() const { return module_; }
  const SourceFile& source() const { return *source_; }
  const std::vector<uint32_t>& cell_ends() const { return cell_ends_; }

  // If the model was not named, and the top level prints what it draws: the advice to run that. Otherwise "".
  const std::string& advice_to_run() const { return advice_to_run_; }

  // For a script that has printed no number of that kind: the commands to try.
  Failure without_estimate(std::string_view kind) const;

 private:
  std::string choose_function();
  void expect_function(const std::string& name) const;

  std::unique_ptr<SourceFile> source_;
  std::vector<uint32_t> cell_ends_;
  std::map<std::string, std::unique_ptr<SourceFile>> siblings_;  // null for a module that is none
  syntax::Node module_;
  std::string name_;
  std::string advice_to_run_;
};

// The last top-level definition of the function, or null.
const syntax::Node* find_function(const syntax::Node& module, std::string_view name);

}  // namespace statesum
