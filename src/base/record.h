// Words and texts in a row, as checkpoints store them and ranks send them. docs/large-runs.md has the format.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "base/failure.h"

namespace statesum {

static_assert(std::endian::native == std::endian::little, "stored words have their lowest byte first");

template <class Plain>
std::span<const char> bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Plain>
std::span<char> writable_bytes_of(Plain& value) {
  return {reinterpret_cast<char*>(&value), sizeof value};
}

class RecordWriter {
 public:
  RecordWriter& word(uint64_t value) {
    bytes_.append(bytes_of(value).data(), sizeof value);
    return *this;
  }

  RecordWriter& text(std::string_view value) {
    word(value.size()).bytes_.append(value);
    return *this;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Throws a Failure where the bytes run out.
class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  uint64_t word() {
    uint64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view text() { return take(word()); }

  bool is_at_end() const { return rest_.empty(); }

  // A word that counts items, each of at least one more word.
  uint64_t count() {
    const uint64_t items = word();
    expect(items <= rest_.size() / sizeof(uint64_t));
    return items;
  }

  static void expect(bool is_well_formed) {
    if (!is_well_formed) throw fault("the checkpoint is damaged: one of its records makes no sense");
  }

 private:
  std::string_view take(uint64_t size) {
    expect(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

// Part of the stored format, so it must never change. Each step is one-to-one, so a change within one word
// always shows, and any other damage escapes with a chance of about 2^-64.
inline uint64_t checksum(std::span<const char> bytes, uint64_t sum = 0) {
  const auto add = [&](uint64_t word) { sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29) + 1; };
  add(bytes.size());

  uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    add(word);
  }
  for (const char byte : bytes) add(static_cast<unsigned char>(byte));
  return sum;
}

}  // namespace statesum
