#include "analysis/book/graph.h"

#include <algorithm>
#include <queue>

#include "base/error.h"
#include "core/transitions.h"

namespace ninuki {
namespace {

// About 150 MB.
constexpr size_t kMostCached = 1'000'000;
// A move with a smaller share of a search's visits has only been glimpsed.
constexpr int kCandidateShare = 8;

// What an entry shows to those that lead to it.
auto outlook(const Entry& entry) { return std::tuple(entry.value(), entry.proof(), entry.cost()); }

// Adds to an entry what a shallower one of the same position knows for certain, or follows.
void add_knowledge(Entry& entry, const Entry& other) {
  const auto check_agree = [](Proof one, Proof another) {
    if (one.is_known() && another.is_known() && one.value() != another.value()) {
      throw UserError("its proofs contradict the book's, so one of the two is damaged");
    }
  };
  check_agree(entry.proof(), other.proof());
  const bool takes_all = other.unlisted.is_known() && !entry.unlisted.is_known();
  for (BookMove& move : entry.moves) {
    const auto same = std::ranges::find(other.moves, move.move, &BookMove::move);
    const bool is_listed = same != other.moves.end();
    const Proof proof = is_listed ? same->proof : other.unlisted;
    if (is_listed && same->is_followed()) move.standing = same->standing;
    if (!is_listed && !proof.is_loss()) continue;
    check_agree(move.proof, proof);
    if (move.proof.is_known() || !proof.is_known()) continue;
    move.proof = proof;
    move.value = proof.value();
  }
  for (const BookMove& move : other.moves) {
    if (std::ranges::count(entry.moves, move.move, &BookMove::move) != 0) continue;
    const bool is_lost = entry.unlisted.is_loss() && !move.proof.is_known();
    if (move.is_followed() || move.proof.is_known() || (takes_all && !is_lost)) {
      entry.moves.push_back(move);
      if (is_lost) entry.moves.back().proof = entry.unlisted;
    }
  }
  if (takes_all) entry.unlisted = other.unlisted;
  if (entry.length == 0) entry.length = other.length;
}

}  // namespace

BookGraph::BookGraph(Book& book, const Network& network)
    : book_(book), evaluator_(network.make_evaluator()) {}

Entry* BookGraph::load(uint64_t key) {
  const auto [place, is_new] = cache_.try_emplace(key);
  if (is_new) {
    if (auto entry = book_.find(key)) place->second = std::make_unique<Entry>(std::move(*entry));
  }
  return place->second.get();
}

const Entry* BookGraph::find(uint64_t key) { return load(key); }

Position BookGraph::after(const Entry& entry, Point move) const {
  return successor(entry.position, move, book_.rules());
}

BookJob BookGraph::job_for(const Position& position) {
  const auto [key, symmetry] = book_.canonical(position);
  BookJob job{.key = key, .position = symmetry(position)};
  if (const Entry* entry = load(key)) {
    job.is_new = false;
    for (const BookMove& move : entry->moves) {
      if (move.is_followed()) job.left_out.insert(move.move);
    }
  }
  return job;
}

// Best first. Each entry knows its exact cost, so this goes straight down unless jobs are taken.
std::optional<BookJob> BookGraph::cheapest_job(uint64_t key, const Keys& taken) {
  struct Lead {
    float total;
    float spent;
    const Entry* entry;
    const BookMove* move;  // Null for the entry's own growth.

    bool operator<(const Lead& other) const { return total > other.total; }
  };
  std::priority_queue<Lead> leads;
  Keys opened;
  const auto open = [&](uint64_t its_key, float spent) {
    const Entry* entry = load(its_key);
    if (entry == nullptr) book_.database().refuse_damaged("a position is missing");
    if (entry->proof().is_known() || !opened.insert(its_key).second) return;
    leads.push({spent + entry->own_cost(), spent, entry, nullptr});
    for (const BookMove& move : entry->moves) {
      const float after_move = spent + entry->cost_of(move);
      if (move.is_followed()) leads.push({after_move + move.cost_beyond, after_move, entry, &move});
    }
  };
  for (open(key, 0); !leads.empty() && leads.top().total < kNever;) {
    const Lead lead = leads.top();
    leads.pop();
    if (lead.move != nullptr) {
      open(book_.key_after(*lead.entry, lead.move->move), lead.spent);
      continue;
    }
    const BookMove* move = lead.entry->best_outside();
    const bool is_ready = move != nullptr && move->standing == BookMove::Standing::kCandidate;
    BookJob job = job_for(is_ready ? after(*lead.entry, move->move) : lead.entry->position);
    if (!taken.contains(job.key)) return job;
  }
  return std::nullopt;
}

void BookGraph::record(const BookJob& job, const Analysis& analysis, uint64_t model, int64_t visits,
                       int length) {
  const bool is_new = load(job.key) == nullptr;
  if (is_new) {
    cache_[job.key] = std::make_unique<Entry>(Entry{.position = job.position});
    ++unsaved_positions_;
  }
  Entry& entry = *load(job.key);
  entry.model = model;
  entry.visits = visits;
  if (length != 0) entry.length = length;
  if (analysis.proof.is_known() && !analysis.proof.is_win()) entry.unlisted = analysis.proof;
  take_candidates(entry, analysis);
  if (is_new) follow_known_moves(entry);
  entry.sort_moves();
  unsaved_.insert(job.key);
  back_up(job.key);
}

bool BookGraph::merge(const Entry& theirs) {
  const uint64_t key = book_.canonical(theirs.position).key;
  const Entry* ours = load(key);
  const bool is_deeper = ours == nullptr || theirs.visits > ours->visits;
  Entry entry = is_deeper ? theirs : *ours;
  if (ours != nullptr) add_knowledge(entry, is_deeper ? *ours : theirs);
  const Board board(book_.rules(), entry.position);
  for (const BookMove& move : entry.moves) {
    if (!board.is_legal(move.move)) throw UserError("it is damaged: a move is illegal");
    if (!move.is_followed()) continue;
    const Entry* child = load(book_.key_after(entry, move.move));
    if (child == nullptr) throw UserError("it is damaged: a position is missing");
    follow(entry, move.move, *child);
  }
  if (ours == nullptr) follow_known_moves(entry);
  entry.sort_moves();
  if (!is_deeper && entry.encode() == ours->encode()) return false;
  unsaved_positions_ += static_cast<int>(ours == nullptr);
  cache_[key] = std::make_unique<Entry>(std::move(entry));
  unsaved_.insert(key);
  back_up(key);
  return true;
}

void BookGraph::take_candidates(Entry& entry, const Analysis& analysis) {
  std::erase_if(entry.moves,
                [](const BookMove& move) { return !move.is_followed() && !move.proof.is_win(); });
  float ceiling = 1;
  for (const AnalyzedMove& found : analysis.moves) {
    const auto listed = std::ranges::find(entry.moves, found.move, &BookMove::move);
    if (listed != entry.moves.end()) {
      if (found.proof.is_known() && !listed->proof.is_known()) {
        listed->proof = found.proof;
        listed->value = found.value;
        listed->cost_beyond = kNever;
      }
      continue;
    }
    BookMove move{found};
    if (&found == analysis.moves.data() || found.visits * kCandidateShare >= entry.visits) {
      move.standing = BookMove::Standing::kCandidate;
    }
    if (move.visits == 0 &&
        !move.proof.is_known()) {  // So the search has not seen if it ends the game.
      Board board(book_.rules(), entry.position);
      board.play(move.move);
      if (board.is_over()) move.proof = Proof::of_finished_game(board).for_previous_mover();
      if (board.is_over()) move.value = move.proof.value();
    }
    // The best of many noisy values is too high, so a move never beats one that was searched more.
    if (!move.proof.is_known()) ceiling = move.value = std::min(move.value, ceiling);
    entry.moves.push_back(move);
    if (move.proof.is_known() && move.proof.plies() == 1) continue;
    if (const Entry* child = load(book_.key_after(entry, move.move))) {
      follow(entry, move.move, *child);
    }
  }
}

// Another order of moves may have brought a position into the book before this parent of it.
void BookGraph::follow_known_moves(Entry& entry) {
  const Board board(book_.rules(), entry.position);
  std::vector<Point> moves;
  std::vector<uint64_t> keys;
  for (const Point move : board.legal_moves()) {
    moves.push_back(move);
    keys.push_back(book_.key_after(entry, move));
  }
  const std::vector<uint64_t> saved = book_.keys_among(keys);
  for (size_t i = 0; i < moves.size(); ++i) {
    if (!unsaved_.contains(keys[i]) && std::ranges::count(saved, keys[i]) == 0) continue;
    follow(entry, moves[i], *load(keys[i]));
  }
}

// False if the move is illegal.
bool BookGraph::follow(Entry& parent, Point move, const Entry& child) {
  auto listed = std::ranges::find(parent.moves, move, &BookMove::move);
  if (listed == parent.moves.end()) {
    const Board board(book_.rules(), parent.position);
    if (!board.is_legal(move)) return false;
    const Point representative = SymmetricMoves(board).representative(move);
    if (representative != move) return follow(parent, representative, child);
    Evaluation evaluation;
    evaluator_->evaluate_one(board, evaluation);
    BookMove added{{.move = move, .prior = merged_policy(board, evaluation)[move.index()]}};
    if (parent.unlisted.is_loss()) added.proof = parent.unlisted;
    listed = parent.moves.insert(listed, added);
  }
  listed->standing = BookMove::Standing::kFollowed;
  listed->visits = child.visits;
  // A search of the parent may have proved what the child's own has not.
  if (child.proof().is_known()) listed->proof = child.proof().for_previous_mover();
  listed->value = listed->proof.is_known() ? listed->proof.value() : -child.value();
  listed->cost_beyond = listed->proof.is_known() ? kNever : child.cost();
  return true;
}

// Level by level, so that a parent of many changed entries is seldom passed on twice.
void BookGraph::back_up(uint64_t key) {
  for (std::vector<uint64_t> level = {key}; !level.empty();) {
    std::vector<uint64_t> changed;
    for (const uint64_t child_key : level) {
      const Entry& child = *load(child_key);
      for (const Predecessor& before : predecessors(child.position, book_.rules())) {
        const auto [parent_key, symmetry] = book_.canonical(before.position);
        Entry* parent = load(parent_key);
        if (parent == nullptr) continue;
        const auto old_outlook = outlook(*parent);
        if (!follow(*parent, symmetry(before.move), child)) continue;
        parent->sort_moves();
        unsaved_.insert(parent_key);
        if (outlook(*parent) != old_outlook) changed.push_back(parent_key);
      }
    }
    std::ranges::sort(changed);
    level.assign(changed.begin(), std::ranges::unique(changed).begin());
  }
}

bool BookGraph::is_crowded() const { return cache_.size() > kMostCached; }

void BookGraph::save(double cpu_seconds) {
  std::vector<int64_t> keys(unsaved_.begin(), unsaved_.end());
  std::ranges::sort(keys);  // As the file has them.
  book_.write([&] {
    for (const uint64_t key : keys) book_.put(key, *cache_.at(key));
    book_.add_to_totals({.positions = unsaved_positions_, .cpu_seconds = cpu_seconds});
  });
  unsaved_.clear();
  unsaved_positions_ = 0;
  if (is_crowded()) cache_.clear();
}

}  // namespace ninuki
