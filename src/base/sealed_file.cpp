#include "base/sealed_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "base/record.h"

namespace statesum {
namespace {

constexpr std::string_view kMagic = "statesum saved\r\n";

// A new name survives a loss of power only once its folder is on the disk. Not every file system can do that.
void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

SealedWriter::SealedWriter(std::filesystem::path path)
    : path_(std::move(path)),
      partial_(fmt::format("{}.{:08x}{}", path_.string(), std::random_device()(), kPartialExtension)),
      file_(std::fopen(partial_.c_str(), "wbxe")) {
  if (!file_) throw cannot_save();
  put(kMagic);
  put(bytes_of(kCheckpointVersion));
}

SealedWriter::~SealedWriter() {
  std::error_code ignored;
  if (file_) std::filesystem::remove(partial_, ignored);
}

Failure SealedWriter::cannot_save() const {
  return too_large(fmt::format("cannot save {}: {}", path_.string(), std::strerror(errno)))
      .note("all that was saved before is still there")
      .help("make room or allow writing, and run the same command again");
}

void SealedWriter::put(std::span<const char> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    throw cannot_save();
}

void SealedWriter::write(std::span<const char> block) {
  const uint64_t size = block.size();
  sum_ = checksum(block, sum_);
  put(bytes_of(size));
  put(block);
  put(bytes_of(sum_));
}

void SealedWriter::commit() {
  if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0) throw cannot_save();
  if (std::rename(partial_.c_str(), path_.c_str()) != 0) throw cannot_save();
  file_.reset();
  sync_folder(path_.parent_path());
}

SealedReader::SealedReader(std::filesystem::path path) : path_(std::move(path)) {
  // Opening a pipe would wait for good.
  std::error_code error;
  left_ = std::filesystem::file_size(path_, error);
  if (error) throw damaged(error.message());
  file_.reset(std::fopen(path_.c_str(), "rbe"));
  if (!file_) throw damaged(std::strerror(errno));

  if (take(kMagic.size()) != kMagic) throw damaged("statesum did not write it");
  if (const uint64_t version = take_word(); version != kCheckpointVersion) {
    throw fault(fmt::format("the checkpoint {} is of version {}, and this statesum reads up to version {}",
                            path_.string(), version, kCheckpointVersion))
        .help("resume it with the release that wrote it, or a later one");
  }
}

Failure SealedReader::damaged(std::string_view how) const {
  return fault(fmt::format("the checkpoint file {} is damaged: {}", path_.string(), how))
      .note("it has been neither used nor changed")
      .help("restore it from a copy, or name a new folder");
}

std::string SealedReader::take(uint64_t size) {
  if (size > left_) throw damaged("it ends too soon");
  std::string bytes(size, 0);
  if (std::fread(bytes.data(), 1, size, file_.get()) != size) throw damaged("it cannot be read to its end");
  left_ -= size;
  return bytes;
}

uint64_t SealedReader::take_word() {
  return RecordReader(take(sizeof(uint64_t))).word();
}

std::string SealedReader::read() {
  std::string block = take(take_word());
  sum_ = checksum(block, sum_);
  if (take_word() != sum_) throw damaged("its checksum is wrong");
  return block;
}

void SealedReader::expect_end() const {
  if (left_ > 0) throw damaged("it goes on past its end");
}

}  // namespace statesum
