// The root of a self-play search: Gumbel sampling with sequential halving (Danihelka and others,
// 2022, "Policy improvement by planning with Gumbel"). With a few dozen playouts it still improves
// on the network's policy, which PUCT does not.
//
// It samples the m moves with the highest log(prior) + Gumbel noise. The playouts are split into
// log2(m) rounds. Each round shares its playouts evenly, and then keeps the better half by
//
//   log(prior) + noise + value_scale * (50 + most visits of any move) * Q(move)
//
// where Q is for the side that plays the move. The same sum without the noise, put through a
// softmax, is the policy target.
//
// It departs from the paper in three ways. A move that is proved to lose gives its place to the
// next best, one that a halving dropped first. Q is not rescaled to the range that was seen. And
// the noise may be left out of the halving, so that it picks the candidates but not the move.
//
// Limit: a good move with a tiny prior is seldom sampled, unless all the likelier ones are refuted.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.h"
#include "mcts/search.h"

namespace ninuki {

class GumbelRoot {
 public:
  struct Config {
    int visits = 32;
    int sampled_moves = 8;
    double value_scale = 0.25;
    bool noise_chooses = true;  // Otherwise the noise only samples, and merit alone chooses.
  };

  // The search must have a fresh root, and outlive this.
  GumbelRoot(const Search& search, const Config& config, Random& random);

  // The root move for the next playout, or nothing once the search is over. The playout before it
  // must have been backed up.
  std::optional<int> next_move();
  int chosen_move() const;

 private:
  void replace_lost_moves();
  void keep_best(size_t count);
  std::vector<int> ranking() const;

  const Search* search_;
  Config config_;
  std::vector<float> logits_;  // By root move, with any noise that chooses.
  // The best last: those that were never sampled, then those that a halving dropped.
  std::vector<int> waiting_;
  std::vector<int> contenders_;
  int playouts_left_;
  int rounds_left_;
  int left_in_round_ = 0;
  bool has_started_ = false;
};

// The completed-Q policy: the priors of `moves`, shifted by what the search found. Moves without
// visits are given a blend of the network's value and the visited moves'. A `prior_weight` below 1
// draws the visited moves' priors towards the highest of them.
std::vector<float> improved_policy(std::span<const MoveReport> moves, float raw_value,
                                   double value_scale, double prior_weight = 1);

}  // namespace ninuki
