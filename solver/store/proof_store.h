// What `prove` keeps on disk: an SQLite file of pieces of proofs, and the positions that they win.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/database.h"
#include "solver/proof/proof_file.h"

namespace ninuki {

// A stored piece, turned by a symmetry.
struct PieceRef {
  int64_t id = 0;
  int symmetry = 0;

  auto operator<=>(const PieceRef&) const = default;
};

// A step that is too big to handle whole, so that what follows it is in other pieces.
struct Branch {
  Point move;
  std::optional<PieceRef> otherwise;
  std::map<int, PieceRef> answers;  // By Point::index.
};

// One of the two.
struct Piece {
  std::optional<Branch> branch;
  std::string steps;  // From Strategy::encode.
};

// Of a position that a job could not prove: the moves that are left, and a guess at each one's
// cost.
struct Attempt {
  int effort = 0;
  std::vector<std::pair<Point, float>> moves;
};

// For one thread at a time. Nothing is on disk until `save`, and then all of it is.
class ProofStore {
 public:
  struct Totals {
    int64_t positions = 0;  // Proved, and kept by name.
    int64_t searched = 0;
    double cpu_seconds = 0;
  };
  struct Won {
    Position position;
    Color winner;
    PieceRef piece;
  };

  // Makes the file if need be, and locks it. One for other rules is a user error.
  ProofStore(const Path& path, const Rules& rules);
  // Only to read.
  explicit ProofStore(const Path& path);

  const Rules& rules() const { return rules_; }
  const Totals& totals() const { return totals_; }
  void add_work(int64_t searched, double cpu_seconds);
  void save();

  PieceRef add(const Piece& piece);
  Piece piece(PieceRef ref);

  // A position stands for all its images.
  void add_win(const Won& won);
  std::optional<PieceRef> win_in(const Position& position, Color winner);
  // Those with at most so many stones played.
  void visit_wins(int most_stones, const std::function<void(const Won&)>& visit);

  void set_attempt(const Position& position, const Attempt& attempt);
  std::optional<Attempt> attempt_at(const Position& position);

 private:
  struct Key {
    Blob bytes;
    int symmetry;  // Turns the position into the image that is stored.
  };

  void read_header();
  Key key_of(const Position& position, Color winner) const;
  Symmetry symmetry(int number) const { return {number, rules_.size}; }
  PieceRef turned(PieceRef ref, Symmetry further) const;

  Descriptor lock_;
  Database database_;
  Rules rules_;
  Totals totals_;
  int64_t pieces_ = 0;
};

}  // namespace ninuki
