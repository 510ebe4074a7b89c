// Real runs as they stood in their checkpoints, to be resumed with one file replaced.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "fuzz/request.h"

namespace statesum::fuzz {

// A checkpoint's folder: the bytes of each file, by its name.
using Snapshot = std::map<std::string, std::string>;

// A file that is read when its run is resumed.
struct SavedFile {
  Model model;
  Request request;
  Snapshot folder;
  std::string name;

  const std::string& bytes() const { return folder.at(name); }

  // Resumes the run with other bytes in this file, and gives the bare answer. Throws an Error.
  std::string resume_with(std::string_view bytes) const;
};

// "head", "sum" and so on.
std::string kind_of(const std::string& file_name);

// The files of some small runs that are made on the first call, and of the torus in tests/long_runs.
// Each has a title such as "moments-frontier-1": the run, the kind of file, and a count.
const std::map<std::string, SavedFile, std::less<>>& saved_files();

}  // namespace statesum::fuzz
