#include "sweep/steps/saving.h"

#include <fmt/format.h>

namespace statesum::sweep {
namespace {

void write_flags(RecordWriter& record, const std::vector<bool>& flags) {
  record.word(flags.size());
  for (const bool flag : flags) record.word(flag ? 1 : 0);
}

void write_connection(RecordWriter& record, const Connection& connection) {
  const Network& network = *connection.network;
  record.word(static_cast<uint64_t>(network.count)).word(connection.rule.cap).word(connection.rule.tick);
  write_flags(record, connection.rule.accepted);

  record.word(network.vertices.size()).word(network.links.size()).word(network.choice_sets.size());
  for (const Network::Vertex& vertex : network.vertices) {
    record.word(vertex.cell).word(vertex.when);
    if (network.count == Network::Count::marked_groups) record.word(vertex.is_marked ? 1 : 0);
  }
  for (const Network::Link& link : network.links)
    record.word(link.a).word(link.b).word(link.cell).word(link.when);
  for (const std::vector<bool>& choices : network.choice_sets) write_flags(record, choices);
}

// Far beyond any sweep, and far from the end of a word.
constexpr uint64_t kMostExponentBits = 56;

bool is_weight(const Dyadic& end) {
  return end.mantissa >= 0 && bit_length(end.exponent) <= kMostExponentBits;
}

bool belongs_to(const Quantity& sum, const Arithmetic& arithmetic) {
  if (sum.is_exact()) return sum.exact() >= 0 && is_whole(sum.exact());
  if (sum.is_residue()) return arithmetic.is_modular() && sum.as_residue().modulus == arithmetic.modulus;
  return arithmetic.is_bounded() && is_weight(sum.bounds().low_dyadic()) &&
         is_weight(sum.bounds().high_dyadic());
}

}  // namespace

Quantity read_sum(RecordReader& record, const Arithmetic& arithmetic) {
  Quantity sum = read_quantity(record);
  RecordReader::expect(belongs_to(sum, arithmetic));
  return sum;
}

std::string fingerprint(const Problem& problem) {
  RecordWriter record;
  record.word(problem.rows)
      .word(problem.cols)
      .word(problem.repeated_row)
      .word(problem.extra_rows)
      .word(problem.last_tally);
  for (const uint32_t choices : problem.choices) record.word(choices);

  record.word(problem.rules.size()).word(problem.tables.size()).word(problem.effects.size());
  for (const Rule& rule : problem.rules) {
    record.word(rule.size());
    for (const Read& read : rule) record.word(read.cell).word(read.table);
  }
  for (const Table& table : problem.tables) {
    record.word(table.nodes_after).word(table.moves.size());
    for (const Move& move : table.moves) record.word(move.next).word(move.effect);
  }
  for (const Weighting& effect : problem.effects) {
    write_quantity(record, effect.weight);
    record.word(effect.tally);
  }
  for (const Connection& connection : problem.connections) write_connection(record, connection);
  return fmt::format("{:016x}", checksum(record.bytes()));
}

std::string name_of(const Arithmetic& arithmetic) {
  if (arithmetic.is_exact()) return "exact";
  if (arithmetic.is_modular()) return fmt::format("modulo {}", arithmetic.modulus);
  return fmt::format("in {} bits", arithmetic.bits);
}

const Communicator& communicator_of(const Budget& budget) {
  static const Communicator kAlone;
  return budget.communicator() != nullptr ? *budget.communicator() : kAlone;
}

// An empty record stands for no sum.
std::vector<std::optional<Quantity>> gather_sums(const Communicator& communicator,
                                                 const std::optional<Quantity>& own) {
  RecordWriter record;
  if (own) write_quantity(record, *own);

  std::vector<std::optional<Quantity>> sums;
  for (const std::string& bytes : communicator.all_gather(record.bytes())) {
    RecordReader each(bytes);
    sums.push_back(bytes.empty() ? std::nullopt : std::optional(read_quantity(each)));
  }
  return sums;
}

}  // namespace statesum::sweep
