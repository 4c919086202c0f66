#include "selfplay/game_store.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr size_t kSegmentBytes = 4 * kMegabyte;

}  // namespace

DecodedFrames GameStore::Segment::read() const {
  const std::string bytes = read_file(path);
  try {
    DecodedFrames decoded = decode_frames(bytes);
    // A segment comes into being whole, with its first frame.
    if (decoded.frames == 0) throw UserError("the file is empty or cut short");
    if (decoded.torn_bytes > 0 && games_before + std::ssize(decoded.games) < games_before_tear) {
      throw UserError("the file is cut short");
    }
    return decoded;
  } catch (const UserError& error) {
    throw UserError("{}: {}; moving the file away leaves its games out", path.string(),
                    error.what());
  }
}

std::vector<GameStore::Segment> GameStore::segments_in(const Path& folder, int64_t least_games) {
  std::vector<Segment> segments;
  if (!is_directory(folder)) return segments;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string stem = entry.path().stem();
    const std::vector<std::string_view> parts = split(stem, "-");
    if (entry.path().extension() != ".games" || parts.size() != 2) continue;
    const auto games = parse_number<int64_t>(parts[0]);
    const auto positions = parse_number<int64_t>(parts[1]);
    if (games && positions) segments.push_back({entry.path(), *games, *positions});
  }
  std::ranges::sort(segments, {}, &Segment::games_before);
  if (!segments.empty()) segments.back().games_before_tear = least_games - int64_t{kGamesPerFrame};
  return segments;
}

std::vector<GameStore::Segment> GameStore::newest_of(std::vector<Segment> segments,
                                                     int64_t positions) {
  // Only reading the last one would tell its size, so it counts as empty.
  while (segments.size() > 1 &&
         segments.back().positions_before - segments[1].positions_before >= positions) {
    segments.erase(segments.begin());
  }
  return segments;
}

GameStore::GameStore(Path folder, const Notify& notify, int64_t least_games,
                     int64_t least_positions)
    : folder_(std::move(folder)) {
  make_folder(folder_);
  if (const std::vector<Segment> segments = segments_in(folder_, least_games); !segments.empty()) {
    const Segment& newest = segments.back();
    const DecodedFrames frames = newest.read();
    games_ = newest.games_before;
    positions_ = newest.positions_before;
    count(frames.games);
    if (frames.torn_bytes > 0) {
      resize_file(newest.path, file_size(newest.path) - frames.torn_bytes);
      append_to_file(newest.path, "");  // The new size is on disk before any later segment.
      notify(formatted("{}: its last {} bytes were only part of a frame, and are taken off",
                       newest.path.string(), frames.torn_bytes));
    }
  }
  if (games_ < least_games) {
    notify(formatted("{}: the newest {} game(s) are missing; the run goes on without them",
                     folder_.string(), least_games - games_));
  }
  games_ = std::max(games_, least_games);
  positions_ = std::max(positions_, least_positions);
}

void GameStore::count(std::span<const StoredGame> games) {
  games_ += std::ssize(games);
  for (const StoredGame& game : games) positions_ += std::ssize(game.searches);
}

void GameStore::append(std::span<const StoredGame> games) {
  std::string frames;
  for (size_t first = 0; first < games.size(); first += kGamesPerFrame) {
    frames += encode_frame(games.subspan(first, std::min(kGamesPerFrame, games.size() - first)));
  }
  append_frames(frames, games);
}

void GameStore::append_frames(std::string_view frames, std::span<const StoredGame> games) {
  if (failure_) std::rethrow_exception(failure_);
  if (games.empty()) return;
  try {
    if (open_segment_.empty() || open_bytes_ >= kSegmentBytes) {
      open_segment_ = folder_ / formatted("{:010}-{:012}.games", games_, positions_);
      open_bytes_ = 0;
      write_file_atomically(open_segment_, frames);
    } else {
      append_to_file(open_segment_, frames);
    }
  } catch (...) {
    failure_ = std::current_exception();  // Nothing may follow a torn frame.
    throw;
  }
  open_bytes_ += frames.size();
  count(games);
}

void GameStore::keep_newest(int64_t positions) const {
  const std::vector<Segment> segments = segments_in(folder_);
  for (size_t i = 0; i + 1 < segments.size(); ++i) {
    if (positions_ - segments[i + 1].positions_before >= positions) remove(segments[i].path);
  }
}

}  // namespace ninuki
