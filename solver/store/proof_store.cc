#include "solver/store/proof_store.h"

#include <algorithm>

#include "base/checksum.h"
#include "base/compression.h"

namespace ninuki {
namespace {

constexpr DatabaseFormat kFormat = {
    .noun = "store of proofs", .application_id = 0x4E4E4B50, .version = 1};  // "NNKP"
constexpr int kCompressionLevel = 3;

Path created(const Path& path, const Rules& rules) {
  Database::create(path, kFormat, [&](Database& database) {
    for (const char* table :
         {"store (id INTEGER PRIMARY KEY, rules TEXT, pieces INTEGER, positions INTEGER, "
          "searched INTEGER, cpu_seconds REAL, checksum INTEGER)",
          "pieces (id INTEGER PRIMARY KEY, hash INTEGER, is_branch INTEGER, bytes BLOB, "
          "checksum INTEGER)",
          "wins (position BLOB PRIMARY KEY, stones INTEGER, piece INTEGER, symmetry INTEGER, "
          "checksum INTEGER) WITHOUT ROWID",
          "attempts (position BLOB PRIMARY KEY, effort INTEGER, moves BLOB, checksum INTEGER) "
          "WITHOUT ROWID"}) {
      database.execute(formatted("CREATE TABLE {}", table));
    }
    database.execute("CREATE INDEX pieces_by_hash ON pieces (hash)");
    database.execute("CREATE INDEX wins_by_stones ON wins (stones)");
    database.put("store", {int64_t{0}, rules.to_stored(), int64_t{0}, int64_t{0}, int64_t{0}, 0.0});
  });
  return path;
}

Point read_point(ByteReader& reader) { return Point::from_index(reader.varint(kMaxPoints - 1)); }

std::string encode(const Branch& branch) {
  ByteWriter writer;
  const auto write_ref = [&](PieceRef ref) { writer.fixed(ref.id * kSymmetries + ref.symmetry); };
  writer.varint(branch.move.index());
  write_ref(branch.otherwise.value_or(PieceRef()));
  for (const auto& [defence, next] : branch.answers) {
    writer.varint(defence);
    write_ref(next);
  }
  return writer.bytes();
}

ProofStore::Won won_from(const Row& row) {
  ByteReader reader(cell<Blob>(row, 0).bytes);
  ProofStore::Won won{.position = {},
                      .winner = static_cast<Color>(reader.varint(1)),
                      .piece = {cell<int64_t>(row, 2), static_cast<int>(cell<int64_t>(row, 3))}};
  won.position.to_move = static_cast<Color>(reader.varint(1));
  for (int side = 0; side < 2; ++side) {
    won.position.pairs[side] = reader.varint(kMaxPairsToWin);
    for (int left = reader.varint(kMaxPoints); left > 0; --left) {
      won.position.stones[side].insert(read_point(reader));
    }
  }
  return won;
}

}  // namespace

ProofStore::ProofStore(const Path& path, const Rules& rules)
    : lock_(lock_beside(created(path, rules))), database_(path, kFormat) {
  read_header();
  if (rules != rules_) {
    throw UserError("{}: its proofs are for {}, not {}; name another store", path.string(),
                    rules_.to_string(), rules.to_string());
  }
  database_.execute("BEGIN IMMEDIATE");
}

ProofStore::ProofStore(const Path& path) : database_(path, kFormat) {
  database_.execute("BEGIN");
  read_header();
}

void ProofStore::read_header() {
  const std::optional<Row> row = database_.select_one("store", "id = 0", {});
  if (!row) database_.refuse_damaged("its header is missing");
  rules_ = located(database_.path().string(),
                   [&] { return Rules::from_stored(cell<std::string>(*row, 1)); });
  pieces_ = cell<int64_t>(*row, 2);
  totals_ = {.positions = cell<int64_t>(*row, 3),
             .searched = cell<int64_t>(*row, 4),
             .cpu_seconds = cell<double>(*row, 5)};
}

void ProofStore::add_work(int64_t searched, double cpu_seconds) {
  totals_.searched += searched;
  totals_.cpu_seconds += cpu_seconds;
}

void ProofStore::save() {
  database_.put("store", {int64_t{0}, rules_.to_stored(), pieces_, totals_.positions,
                          totals_.searched, totals_.cpu_seconds});
  database_.execute("COMMIT");
  database_.execute("BEGIN IMMEDIATE");
}

PieceRef ProofStore::add(const Piece& piece) {
  const int64_t is_branch = piece.branch ? 1 : 0;
  const Blob bytes{compress(piece.branch ? encode(*piece.branch) : piece.steps, kCompressionLevel)};
  const auto hash = static_cast<int64_t>(checksum(bytes.bytes));
  const std::optional<Row> twin = database_.select_one(
      "pieces", "hash = ? AND is_branch = ? AND bytes = ?", {hash, is_branch, bytes});
  if (twin) return {.id = cell<int64_t>(*twin, 0)};
  database_.put("pieces", {++pieces_, hash, is_branch, bytes});
  return {.id = pieces_};
}

Piece ProofStore::piece(PieceRef ref) {
  const std::optional<Row> row = database_.select_one("pieces", "id = ?", {ref.id});
  if (!row) database_.refuse_damaged("a piece is missing");
  std::string bytes = decompress(cell<Blob>(*row, 3).bytes, kLargestFile);
  const Symmetry turn = symmetry(ref.symmetry);
  if (cell<int64_t>(*row, 2) == 0) {
    if (ref.symmetry == 0) return {.branch = {}, .steps = std::move(bytes)};
    Strategy stored;
    Strategy image;
    return {.branch = {}, .steps = image.encode(image.copy(stored, stored.decode(bytes), turn))};
  }
  ByteReader reader(bytes);
  const auto read_ref = [&] {
    const auto number = reader.fixed<int64_t>();
    // So that no piece can lead back to itself.
    if (number < 0 || number / kSymmetries >= ref.id) database_.refuse_damaged("a piece is wrong");
    return turned({number / kSymmetries, static_cast<int>(number % kSymmetries)}, turn);
  };
  Branch branch{.move = turn(read_point(reader)), .otherwise = read_ref(), .answers = {}};
  if (branch.otherwise->id == 0) branch.otherwise.reset();
  while (!reader.rest().empty()) {
    const int defence = turn(read_point(reader)).index();
    branch.answers[defence] = read_ref();
  }
  return {.branch = std::move(branch), .steps = {}};
}

void ProofStore::add_win(const Won& won) {
  if (win_in(won.position, won.winner)) return;
  const Key key = key_of(won.position, won.winner);
  const PieceRef piece = turned(won.piece, symmetry(key.symmetry));
  const auto& [stones, pairs, to_move] = won.position;
  const int64_t played = stones[0].size() + stones[1].size() + 2 * (pairs[0] + pairs[1]);
  database_.put("wins", {key.bytes, played, piece.id, int64_t{piece.symmetry}});
  ++totals_.positions;
}

std::optional<PieceRef> ProofStore::win_in(const Position& position, Color winner) {
  const Key key = key_of(position, winner);
  const std::optional<Row> row = database_.select_one("wins", "position = ?", {key.bytes});
  if (!row) return std::nullopt;
  return turned(won_from(*row).piece, symmetry(key.symmetry).inverse());
}

void ProofStore::visit_wins(int most_stones, const std::function<void(const Won&)>& visit) {
  database_.select("wins", "stones <= ?", {int64_t{most_stones}},
                   [&](const Row& row) { visit(won_from(row)); });
}

void ProofStore::set_attempt(const Position& position, const Attempt& attempt) {
  const Key key = key_of(position, position.to_move);
  ByteWriter writer;
  for (const auto& [move, cost] : attempt.moves) {
    writer.varint(symmetry(key.symmetry)(move).index());
    writer.fixed(cost);
  }
  database_.put("attempts", {key.bytes, int64_t{attempt.effort}, Blob{writer.bytes()}});
}

std::optional<Attempt> ProofStore::attempt_at(const Position& position) {
  const Key key = key_of(position, position.to_move);
  const std::optional<Row> row = database_.select_one("attempts", "position = ?", {key.bytes});
  if (!row) return std::nullopt;
  Attempt attempt{.effort = static_cast<int>(cell<int64_t>(*row, 1)), .moves = {}};
  for (ByteReader reader(cell<Blob>(*row, 2).bytes); !reader.rest().empty();) {
    const Point move = symmetry(key.symmetry).inverse()(read_point(reader));
    attempt.moves.emplace_back(move, reader.fixed<float>());
  }
  return attempt;
}

// The whole position, since a hash could make a false proof.
ProofStore::Key ProofStore::key_of(const Position& position, Color winner) const {
  const Symmetry turn = canonical_form(position, rules_.size).symmetry;
  const Position image = turn(position);
  ByteWriter writer;
  writer.varint(index_of(winner));
  writer.varint(index_of(image.to_move));
  for (int side = 0; side < 2; ++side) {
    writer.varint(image.pairs[side]);
    writer.varint(image.stones[side].size());
    for (const Point stone : image.stones[side]) writer.varint(stone.index());
  }
  return {.bytes = {writer.bytes()}, .symmetry = turned({}, turn).symmetry};
}

PieceRef ProofStore::turned(PieceRef ref, Symmetry further) const {
  constexpr Point kTelltale(1, 0);  // Its eight images differ.
  const Point image = further(symmetry(ref.symmetry)(kTelltale));
  for (ref.symmetry = 0; symmetry(ref.symmetry)(kTelltale) != image;) ++ref.symmetry;
  return ref;
}

}  // namespace ninuki
