#include "analysis/book/flat_book.h"

#include "base/bytes.h"
#include "base/checksum.h"

namespace ninuki {
namespace {

constexpr std::string_view kMagic = "NNKF";
constexpr int kVersion = 1;
constexpr int kLargest = std::numeric_limits<int>::max();

void write_key(ByteWriter& writer, MoveKey key) {
  writer.fixed(key.position);
  writer.varint(key.move);
}

MoveKey read_key(ByteReader& reader) {
  return {.position = reader.fixed<int64_t>(), .move = reader.varint(kMaxPoints - 1)};
}

}  // namespace

std::string FlatBook::Contents::encode() const {
  ByteWriter body;
  body.text(rules.to_stored());
  body.varint(totals.games);
  body.fixed(totals.cpu_seconds);
  body.varint(entries.size());
  for (const auto& [key, entry] : entries) {
    body.fixed(entry.model);
    body.varint(entry.visits);
    body.text(entry.encode());
  }
  body.varint(tallies.size());
  for (const auto& [key, tally] : tallies) {
    write_key(body, key);
    for (const int64_t count : {tally.games, tally.wins, tally.draws, tally.losses})
      body.varint(count);
  }
  body.varint(notes.size());
  for (const auto& [key, note] : notes) {
    write_key(body, key);
    body.varint(static_cast<int>(note.mark));
    body.text(note.text);
  }
  ByteWriter header;
  header.varint(kVersion);
  header.fixed(checksum(body.bytes()));
  return std::string(kMagic) + header.bytes() + body.bytes();
}

FlatBook::FlatBook(std::string_view bytes) {
  ByteReader reader(bytes);
  if (reader.take(kMagic.size()) != kMagic) throw UserError("it is not a book");
  check_version(reader.varint(kLargest), kVersion);
  if (const auto stated = reader.fixed<uint64_t>(); stated != checksum(reader.rest())) {
    throw UserError("the book is damaged or cut short");
  }
  auto& [rules, totals, entries, tallies, notes] = contents_;
  rules = Rules::from_stored(reader.text());
  totals.games = reader.varint(kLargest);
  totals.cpu_seconds = reader.fixed<double>();
  totals.positions = reader.varint(kLargest);
  for (int64_t left = totals.positions; left > 0; --left) {
    const auto model = reader.fixed<uint64_t>();
    const int visits = reader.varint(kLargest);
    Entry entry = Entry::decode(reader.text(), rules.size);
    entry.model = model;
    entry.visits = visits;
    const uint64_t key = canonical_form(entry.position, rules.size).key;
    entries[key] = std::move(entry);
  }
  for (int left = reader.varint(kLargest); left > 0; --left) {
    MoveTally& tally = tallies[read_key(reader)];
    for (int64_t* count : {&tally.games, &tally.wins, &tally.draws, &tally.losses}) {
      *count = reader.varint(kLargest);
    }
  }
  for (int left = reader.varint(kLargest); left > 0; --left) {
    Note& note = notes[read_key(reader)];
    note.mark = static_cast<Note::Choice>(reader.varint(2));
    note.text = reader.text();
  }
}

std::optional<Entry> FlatBook::find(uint64_t key) {
  const auto found = contents_.entries.find(key);
  return found == contents_.entries.end() ? std::nullopt : std::optional(found->second);
}

template <class Value>
std::map<int, Value> FlatBook::at(const Board& board, const std::map<MoveKey, Value>& all) const {
  const auto key = static_cast<int64_t>(canonical_hash(board));
  std::map<int, Value> found;
  for (auto one = all.lower_bound({key, 0}); one != all.end() && one->first.position == key;
       ++one) {
    found[move_on(board, one->first.move).index()] = one->second;
  }
  return found;
}

std::map<int, MoveTally> FlatBook::tallies_at(const Board& board, const GameFilter& /*filter*/) {
  return at(board, contents_.tallies);
}

std::map<int, Note> FlatBook::notes_at(const Board& board) { return at(board, contents_.notes); }

void FlatBook::refuse_damaged(std::string_view cause) const {
  throw UserError("the book is damaged ({})", cause);
}

}  // namespace ninuki
