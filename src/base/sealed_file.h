// A file of blocks, each with a checksum that also covers all the blocks before it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "base/failure.h"

namespace statesum {

constexpr uint64_t kCheckpointVersion = 1;

// What a file is called until it is whole.
constexpr std::string_view kPartialExtension = ".partial";

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// The file appears whole, by `commit`, or not at all. Every method throws a Failure if the disk refuses.
class SealedWriter {
 public:
  explicit SealedWriter(std::filesystem::path path);
  SealedWriter(SealedWriter&&) = default;
  ~SealedWriter();

  void write(std::span<const char> block);
  void commit();

 private:
  void put(std::span<const char> bytes);
  Failure cannot_save() const;

  std::filesystem::path path_;
  std::filesystem::path partial_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  uint64_t sum_ = 0;
};

// Every method throws a Failure if the file is damaged, or of a later version.
class SealedReader {
 public:
  explicit SealedReader(std::filesystem::path path);

  // The next block, once its checksum holds.
  std::string read();

  void expect_end() const;
  Failure damaged(std::string_view how) const;

 private:
  std::string take(uint64_t size);
  uint64_t take_word();

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  uint64_t left_ = 0;
  uint64_t sum_ = 0;
};

}  // namespace statesum
