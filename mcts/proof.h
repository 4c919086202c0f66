#pragma once

#include <cstdint>

#include "core/board.h"

namespace ninuki {

// What is known for certain of a position, for the side to move.
class Proof {
 public:
  constexpr Proof() = default;
  // The game ends within so many moves, both sides' counted.
  static constexpr Proof win_in(int plies) { return Proof(kFar - plies); }
  static constexpr Proof loss_in(int plies) { return Proof(plies - kFar); }
  static constexpr Proof draw() { return Proof(kDraw); }
  static Proof of_finished_game(const Board& board) {
    const int value = value_for(board.to_move(), board.outcome().result);
    return value == 0 ? draw() : Proof(value * kFar);
  }

  constexpr bool is_known() const { return code_ != 0; }
  constexpr bool is_win() const { return code_ > kDraw; }
  constexpr bool is_loss() const { return code_ < 0; }
  constexpr bool is_draw() const { return code_ == kDraw; }
  constexpr float value() const {
    return static_cast<float>(is_win()) - static_cast<float>(is_loss());
  }
  // Of a win or a loss.
  constexpr int plies() const { return kFar - (code_ < 0 ? -code_ : code_); }

  // What it makes of the move that led here, for the side that played it.
  constexpr Proof for_previous_mover() const {
    if (is_win()) return loss_in(plies() + 1);
    return is_loss() ? win_in(plies() + 1) : *this;
  }

  // Quick wins come first and quick losses last. It is also the stored form.
  constexpr int16_t rank() const { return code_; }
  static constexpr Proof from_rank(int16_t rank) { return Proof(rank); }

  constexpr bool operator==(const Proof&) const = default;

 private:
  static constexpr int kFar = 1000;
  static constexpr int kDraw = 1;
  constexpr explicit Proof(int code) : code_(static_cast<int16_t>(code)) {}

  int16_t code_ = 0;
};

}  // namespace ninuki
