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
  return located(path.string(), [&] { return decode_frames(bytes); });
}

std::vector<GameStore::Segment> GameStore::segments_in(const Path& folder) {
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
  return segments;
}

std::vector<GameStore::Segment> GameStore::newest_segments(const Path& folder, int64_t positions) {
  std::vector<Segment> segments = segments_in(folder);
  // Only reading the last one would tell its size, so it counts as empty.
  while (segments.size() > 1 &&
         segments.back().positions_before - segments[1].positions_before >= positions) {
    segments.erase(segments.begin());
  }
  return segments;
}

GameStore::GameStore(Path folder, int64_t least_games, int64_t least_positions)
    : folder_(std::move(folder)) {
  make_folder(folder_);
  if (const std::vector<Segment> segments = segments_in(folder_); !segments.empty()) {
    games_ = segments.back().games_before;
    positions_ = segments.back().positions_before;
    count(segments.back().read().games);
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
