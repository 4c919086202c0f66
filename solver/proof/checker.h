// The checker. It knows the rules and nothing else, and has no code of the searches, so it shares
// no mistake with whatever found the proof. It works out each zone itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "solver/proof/proof_file.h"
#include "solver/proof/zone.h"

namespace ninuki {

struct ProofCheck {
  bool is_valid = false;
  int64_t defences = 0;             // Tried one by one.
  std::vector<Point> failing_line;  // If it is not valid.
  std::string flaw;
};

// That a step wins after these moves.
struct Claim {
  std::vector<Point> line;
  StepId step = kWinAtOnce;
};

enum class Defences : uint8_t {
  kInBulk,
  kOneByOne,  // It needs no argument about zones, and is far slower.
};

class Checker {
 public:
  // If the defender is to move on the board, the first step's move is taken as played.
  // `fours` is as in PositionProof.
  Checker(const Strategy& strategy, const Board& board, Color winner,
          Defences defences = Defences::kInBulk, int fours = 0)
      : strategy_(strategy),
        start_(board),
        board_(board),
        winner_(winner),
        defences_(defences),
        fours_(fours) {}
  Checker(const PositionProof& proof, Defences defences)
      : Checker(proof.strategy, proof.board(), proof.winner, defences, proof.fours) {}

  ProofCheck check(const Claim& claim);
  // Checks only the top of the proof. It is valid if that is, and each claim in `rest` is too.
  ProofCheck check_top(StepId step, float heaviest_claim, std::vector<Claim>& rest);
  // For a board that came of a pass: also finds the zone.
  ProofCheck check_passed(StepId step, Zone& zone);
  // For a winner who is to move, and cannot win at once: the first of the fewest fours that win.
  std::optional<Point> winning_four();

 private:
  // Big steps are met again by transposition.
  struct Checked {
    StepId step;
    Position position;
    int passes;
    Zone zone;
  };

  // The first of so many.
  struct Four {
    Point move;
    int count = 0;

    bool operator==(const Four&) const = default;
  };

  ProofCheck run(const Claim& claim, int passes, Zone& zone);
  bool wins(StepId step, int passes, Zone& zone);
  bool wins_at_once(int passes, Zone& zone);
  bool wins_by_fours(int passes, Zone& zone);
  std::optional<Four> find_four(int passes, Zone& zone);
  bool wins_by_four(Four four, int passes, Zone& zone);
  bool wins_by_move(const Strategy::Step& step, int passes, Zone& zone);
  bool answers_all(const Strategy::Step& step, int passes, Zone& zone);
  PointSet defences_to_try(const Strategy::Step& step, int passes, Zone& zone);
  bool has_won();
  bool fail(const char* flaw);

  const Strategy& strategy_;
  const Board start_;
  Board board_;
  const Color winner_;
  const Defences defences_;
  int fours_;        // Fewer, inside a line of them.
  int attacks_ = 0;  // The winner's last two moves, as the digits of a number.
  std::unordered_map<int, Four> fours_after_;
  ProofCheck check_;
  std::vector<Point> line_;
  std::unordered_map<uint64_t, Checked> checked_;
  float heaviest_claim_ = 0;
  std::vector<Claim>* rest_ = nullptr;
};

}  // namespace ninuki
