#include "base/checkpoint.h"

#include <fmt/format.h>

#include "base/platform/system.h"
#include "base/record.h"
#include "base/text.h"

namespace statesum {
namespace {

namespace fs = std::filesystem;

const std::string kIdentityKey = "question";

// Saves take at most one part in this many of the time, and small results that are saved took one such part
// of the interval.
constexpr int64_t kWorkPerSave = 4;
constexpr double kResultsPerInterval = 100;

std::string in_words(std::string_view value) {
  return value.empty() ? "none" : fmt::format("`{}`", shortened(value, 80));
}

// As SealedWriter names it, for one of the keys here.
bool is_left_over(const fs::path& path) {
  constexpr size_t kRandomPart = std::string_view(".01234567").size();
  return path.extension() == kPartialExtension && path.stem().extension().string().size() == kRandomPart &&
         path.stem().stem().extension() == ".saved";
}

}  // namespace

Checkpoint::Checkpoint(fs::path folder, const Identity& identity, double seconds_between_saves,
                       const Communicator& communicator)
    : folder_(std::move(folder)), interval_(seconds_between_saves * 1e9), last_save_(coarse_nanoseconds()) {
  try {
    if (communicator.rank() == 0) claim(identity);
  } catch (const fs::filesystem_error& error) {
    throw fault(fmt::format("cannot use {} for checkpoints: {}", folder_.string(), error.code().message()));
  }

  communicator.barrier();
  if (communicator.rank() == 0) return;
  if (!load(kIdentityKey))
    throw fault(fmt::format("rank {} cannot see the checkpoint in {}", communicator.rank(), folder_.string()))
        .help("put it on a file system that all the machines share");
  expect_own(identity);
}

void Checkpoint::claim(const Identity& identity) const {
  fs::create_directories(folder_);
  std::vector<fs::path> left_over;
  bool is_empty = true;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const fs::path& path = entry.path();
    if (is_left_over(path)) left_over.push_back(path);
    is_empty &= is_left_over(path) || path.filename() == "lost+found";
  }

  if (is_empty) {
    RecordWriter record;
    record.word(identity.size());
    for (const auto& [part, value] : identity) record.text(part).text(value);
    save(kIdentityKey, record.bytes());
  }
  expect_own(identity);
  for (const fs::path& path : left_over) fs::remove(path);
}

void Checkpoint::expect_own(const Identity& identity) const {
  const std::optional<std::string> stored = load(kIdentityKey);
  if (!stored) {
    throw fault(fmt::format("{} holds other files, and no checkpoint", folder_.string()))
        .help("name a new or empty folder");
  }

  RecordReader record(*stored);
  RecordReader::expect(record.count() == identity.size());
  for (const auto& [part, value] : identity) {
    RecordReader::expect(record.text() == part);
    const std::string_view other = record.text();
    if (other == value) continue;

    throw fault(
        fmt::format("the checkpoint in {} is of another run: it differs in its {}", folder_.string(), part))
        .note(fmt::format("it has {}, and this run has {}", in_words(other), in_words(value)))
        .help("name another folder; this one has been neither used nor changed");
  }
}

bool Checkpoint::is_due() const {
  const int64_t waited = coarse_nanoseconds() - last_save_;
  return static_cast<double>(waited) >= interval_ && waited >= kWorkPerSave * last_duration_;
}

void Checkpoint::note_saved(int64_t began) {
  last_save_ = coarse_nanoseconds();
  last_duration_ = last_save_ - began;
}

bool Checkpoint::is_worth_saving(int64_t began) const {
  return static_cast<double>(coarse_nanoseconds() - began) * kResultsPerInterval >= interval_;
}

fs::path Checkpoint::path_of(const std::string& key) const {
  const size_t space = key.find(' ');
  if (space == std::string::npos) return folder_ / (key + ".saved");
  return folder_ / fmt::format("{}-{:016x}.saved", key.substr(0, space), checksum(key));
}

SealedReader Checkpoint::open(const std::string& key) const {
  SealedReader reader(path_of(key));
  if (reader.read() != key) throw reader.damaged("it holds what belongs in another file");
  return reader;
}

SealedWriter Checkpoint::create(const std::string& key) const {
  SealedWriter writer(path_of(key));
  writer.write(key);
  return writer;
}

bool Checkpoint::has(const std::string& key) const {
  std::error_code ignored;
  return fs::symlink_status(path_of(key), ignored).type() != fs::file_type::not_found;
}

std::optional<std::string> Checkpoint::load(const std::string& key) const {
  if (!has(key)) return std::nullopt;

  SealedReader reader = open(key);
  std::string record = reader.read();
  reader.expect_end();
  return record;
}

void Checkpoint::save(const std::string& key, const std::string& record) const {
  SealedWriter writer = create(key);
  writer.write(record);
  writer.commit();
}

void Checkpoint::remove(const std::string& key) const {
  std::error_code ignored;
  fs::remove(path_of(key), ignored);
}

}  // namespace statesum
