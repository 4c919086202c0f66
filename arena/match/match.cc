#include "arena/match/match.h"

#include <algorithm>

#include "base/checksum.h"
#include "base/error.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/symmetry.h"

namespace ninuki {

OpeningSource OpeningSource::from_file(const Path& path, const Rules& rules, const Notify& notify) {
  constexpr size_t kMostNamed = 5;
  std::vector<std::string> places;
  std::vector<Opening> openings;
  std::unordered_set<uint64_t> seen;
  std::vector<std::string> repeats;
  for (size_t i = 0; const Opening& opening : read_openings(path, rules, &places)) {
    if (seen.insert(canonical_hash(board_after(rules, opening))).second) {
      openings.push_back(opening);
    } else if (repeats.size() < kMostNamed) {
      repeats.push_back(places[i]);
    }
    ++i;
  }
  if (notify && !repeats.empty()) {
    const size_t count = places.size() - openings.size();
    notify(formatted("{} of the {} openings repeat an earlier position, and are left out: {}{}",
                     count, places.size(), join(repeats, ", "),
                     count > kMostNamed ? " and more" : ""));
  }
  uint64_t sum = 0;
  for (const Opening& opening : openings) sum = checksum(to_string(opening), sum);
  return {.description = "file " + to_hex(sum),
          .next = [openings, used = size_t{0}]() mutable { return openings.at(used++); },
          .count = openings.size()};
}

OpeningSource OpeningSource::generated(const Rules& rules,
                                       const std::shared_ptr<const Model>& judge, uint64_t seed) {
  OpeningSeries series(rules, make_opening_evaluator(judge), Random(seed, checksum("openings")));
  return {.description =
              formatted("seed {}, judged by {}", seed, judge ? to_hex(judge->id()) : "classic"),
          .next = [series]() mutable { return series.next(); }};
}

MatchTerms MatchPlan::terms() const {
  MatchTerms terms{.rules = rules, .openings = openings.description};
  for (size_t i = 0; i < entrants.size(); ++i) {
    terms.sides[i] = {
        .name = entrants[i].name, .id = entrants[i].id, .settings = settings[i].to_string()};
  }
  return terms;
}

Match::Match(MatchPlan plan, const MatchFolder& folder)
    : plan_(std::move(plan)),
      terms_(plan_.terms()),
      folder_(folder),
      folder_lock_(lock_folder(folder.root())) {
  if (!folder.holds_match()) {
    if (exists(folder.games_path())) {
      throw UserError("{}: games without their match.json; choose another --out",
                      folder.games_path().string());
    }
    folder.save_terms(terms_);
  } else if (const auto difference = folder.terms().difference_from(terms_)) {
    throw UserError("{}: holds another match, with {}; choose another --out",
                    folder.root().string(), *difference);
  }
  games_ = folder.games();
  for (const auto& [number, game] : games_) {
    const Opening opening(game.moves.begin(), game.moves.begin() + game.opening_moves);
    played_.insert(canonical_hash(board_after(plan_.rules, opening)));
    if (number % 2 == 0 && is_whole(number / 2)) count_pair(number / 2);
  }
  update_test();
}

void Match::play(int games_at_once, const std::stop_token& stop,
                 const std::function<void(const MatchGames&)>& on_pair) {
  std::vector<std::array<std::unique_ptr<Player>, 2>> players(games_at_once);
  run_on_threads(games_at_once, [&](int thread) {
    const std::optional<Job> job = stop.stop_requested() ? std::nullopt : next_job();
    if (!job) return false;
    std::array<Seat, 2> a_and_b{};
    for (size_t side = 0; side < 2; ++side) {
      std::unique_ptr<Player>& player = players[thread][side];
      if (!player) player = plan_.entrants[side].make_player(plan_.settings[side]);
      a_and_b[side] = {.player = player.get(), .limits = plan_.settings[side].limits()};
    }
    MatchGames played;
    for (const int64_t number : job->games) {
      const int black = index_of(color_of_a(number));
      auto game =
          referee_game(plan_.rules, job->opening, {a_and_b[black], a_and_b[1 - black]}, stop);
      if (!game) return false;
      played[number] = std::move(*game);
    }
    const std::scoped_lock lock(mutex_);
    folder_.append(terms_, played);
    games_.insert(played.begin(), played.end());
    count_pair(job->games.front() / 2);
    update_test();
    on_pair(played);
    return true;
  });
}

std::optional<Match::Job> Match::next_job() {
  const std::scoped_lock lock(mutex_);
  while (!standing_.is_finished && next_pair_ < plan_.pairs) {
    Job job{.opening = plan_.openings.next()};
    const int64_t pair = next_pair_++;
    for (const int64_t number : {2 * pair, 2 * pair + 1}) {
      const auto found = games_.find(number);
      if (found == games_.end()) {
        job.games.push_back(number);
      } else {  // Its twin must start as it did.
        const PlayedGame& game = found->second;
        job.opening.assign(game.moves.begin(), game.moves.begin() + game.opening_moves);
      }
    }
    // A new judge may come upon an opening that the folder has already.
    while (job.games.size() == 2 &&
           played_.contains(canonical_hash(board_after(plan_.rules, job.opening))) &&
           !plan_.openings.count) {
      job.opening = plan_.openings.next();
    }
    played_.insert(canonical_hash(board_after(plan_.rules, job.opening)));
    if (!job.games.empty()) return job;
  }
  return std::nullopt;
}

void Match::count_pair(int64_t pair) {
  standing_.score.add_pair(games_.at(2 * pair), games_.at(2 * pair + 1));
}

void Match::update_test() {
  for (; standing_.verdict == Sprt::Verdict::kContinue && is_whole(pairs_in_order_);
       ++pairs_in_order_) {
    ++standing_.tested[half_points_of_a(games_.at(2 * pairs_in_order_),
                                        games_.at(2 * pairs_in_order_ + 1))];
    if (plan_.sprt) standing_.verdict = plan_.sprt->verdict(standing_.tested);
  }
  standing_.is_finished =
      standing_.verdict != Sprt::Verdict::kContinue || pairs_in_order_ >= plan_.pairs;
}

}  // namespace ninuki
