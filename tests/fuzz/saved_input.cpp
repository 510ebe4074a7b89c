#include "fuzz/saved_input.h"

#include "base/record.h"
#include "base/sealed_file.h"
#include "fuzz/files.h"
#include "fuzz/pieces.h"

namespace statesum::fuzz {
namespace {

constexpr std::string_view kBlockEnd = "\n====\n";
constexpr std::string_view kTextStart = "<<<<";
constexpr std::string_view kTextEnd = ">>>>";
constexpr size_t kWord = sizeof(uint64_t);

// A record does not say which of its words are lengths, but printable bytes after one give it away.
std::string_view leading_text(std::string_view record) {
  if (record.size() < kWord) return {};
  const uint64_t size = RecordReader(record).word();
  const std::string_view text = record.substr(kWord, size);
  const auto is_printable = [](char c) { return c >= ' ' && c <= '~' && c != '<' && c != '>'; };
  return text.size() == size && std::ranges::all_of(text, is_printable) ? text : std::string_view();
}

std::string with_texts_marked(std::string_view record) {
  std::string spelling;
  while (!record.empty()) {
    if (const std::string_view text = leading_text(record); !text.empty()) {
      spelling.append(kTextStart).append(text).append(kTextEnd);
      record.remove_prefix(kWord + text.size());
    } else {
      spelling += record.front();
      record.remove_prefix(1);
    }
  }
  return spelling;
}

std::string with_lengths(std::string_view spelling) {
  std::string record(take_until(spelling, kTextStart));
  while (!spelling.empty()) {
    record += RecordWriter().text(take_until(spelling, kTextEnd)).bytes();
    record += take_until(spelling, kTextStart);
  }
  return record;
}

}  // namespace

Blocks unsealed(std::string_view bytes) {
  constexpr size_t kMagicAndVersion = 3 * kWord;
  Blocks blocks;
  for (RecordReader file(bytes.substr(kMagicAndVersion)); !file.is_at_end(); file.word())
    blocks.emplace_back(file.text());
  return blocks;
}

std::string sealed(const Blocks& blocks) {
  const std::filesystem::path path = scratch_folder() / "sealed";
  SealedWriter writer(path);
  for (const std::string& block : blocks) writer.write(block);
  writer.commit();
  return read_file(path);
}

std::string spelled(const Blocks& blocks) {
  std::string spelling;
  for (const std::string& block : std::span(blocks).subspan(1))
    spelling.append(with_texts_marked(block)).append(kBlockEnd);
  return spelling;
}

Blocks blocks_from(std::string key, std::string_view spelling) {
  Blocks blocks = {std::move(key)};
  while (!spelling.empty()) blocks.push_back(with_lengths(take_until(spelling, kBlockEnd)));
  return blocks;
}

}  // namespace statesum::fuzz
