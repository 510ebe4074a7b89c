// A Jupyter notebook as one Python file.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include "base/source.h"

namespace statesum::syntax {

struct Document {
  std::unique_ptr<SourceFile> file;
  std::vector<uint32_t> cell_ends;  // as offsets; none for a plain file
};

inline bool is_notebook(std::string_view name) {
  return name.ends_with(".ipynb");
}

// A notebook's code cells follow each other, each after a line with its number. Any other file is only
// decoded. Throws a Failure.
Document read_document(std::string name, std::string_view bytes);

}  // namespace statesum::syntax
