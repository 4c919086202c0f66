#include "tests/fuzz/targets.h"

#include <cmath>
#include <sstream>

#include "analysis/book/entry.h"
#include "arena/gtp/gtp_server.h"
#include "base/json.h"
#include "base/text.h"
#include "core/notation.h"
#include "nn/model/model.h"
#include "records/record.h"
#include "selfplay/game_frames.h"
#include "solver/proof/step_packing.h"
#include "training/config/train_config.h"
#include "training/samples/samples.h"

namespace ninuki::testing {
namespace {

void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

// For what we wrote ourselves, which must never be refused.
template <class Read>
auto read_back(const Read& read) {
  try {
    return read();
  } catch (const UserError& error) {
    throw std::logic_error(formatted("our own output is refused: {}", error.what()));
  }
}

void read_records(std::string_view bytes) {
  using enum RecordFormat;
  for (const Record& record : parse_records(normalize_text(bytes), "input")) {
    const Game game = record.replay();
    for (const RecordFormat format : {kSgf, kPgn, kGoSgf, kMoves, kRelative}) {
      const std::string text = normalize_text(write_record(record, format));
      const std::vector<Record> again = read_back(
          [&] { return parse_records_strictly(text, "output", game.board().rules().size); });
      require(again.size() == 1 && again[0].moves == record.moves, "the moves come back");
      if (format != kSgf && format != kPgn) continue;
      require(read_back([&] { return again[0].replay(); }).board().position() ==
                      game.board().position() &&
                  again[0].rules == game.board().rules(),
              "the game comes back");
    }
  }
}

struct LowestPoint : Player {
  Point choose_move(const Game& game, const Limits& limits) override {
    require(!limits.clock || limits.clock->remaining >= 0, "a clock never runs below zero");
    const PointSet legal = game.board().legal_moves();
    return *legal.begin();
  }
};

void read_gtp(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  std::ostringstream output;
  LowestPoint player;
  GtpServer(player, Game(), {}, "1").serve(input, output);
  const std::string answers = output.str();
  for (size_t at = 0; at < answers.size(); at += 2) {
    require(answers[at] == '=' || answers[at] == '?', "an answer starts with = or ?");
    at = answers.find("\n\n", at);
    require(at != std::string::npos, "an answer ends in a blank line");
  }
}

void read_model(std::string_view bytes) { Model::decode(bytes); }

// No mutation gets past a checksum, so this takes a model's header alone, with weights of zero.
void read_model_header(std::string_view bytes) {
  TensorFile file;
  reading_json("header", [&] {
    const Json header = parse_json(bytes);
    file.metadata = header.at("__metadata__").get<std::map<std::string, std::string>>();
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__") continue;
      const auto shape = entry.at("shape").get<std::vector<int64_t>>();
      double count = 1;
      for (const int64_t extent : shape)
        count *= extent < 1 ? INFINITY : static_cast<double>(extent);
      if (count <= 10'000) file.tensors[name] = Tensor::zeros(shape);
    }
  });
  const Model model = Model::from_tensor_file(file);
  const Model again = read_back([&] { return Model::decode(model.encode()); });
  require(again.id() == model.id() && again.lineage == model.lineage, "the model comes back");
}

void read_segment(std::string_view bytes) {
  require(decode_frames(bytes).torn_bytes <= bytes.size(), "no more is torn than there is");
}

// What a frame holds, behind its checksums.
void read_stored_game(std::string_view bytes) {
  ByteReader reader(bytes);
  const StoredGame game = read_game(reader);
  const DecodedFrames again = read_back([&] { return decode_frames(encode_frame({&game, 1})); });
  require(again.games.at(0).moves == game.moves, "the moves come back");
  const TrainingGame targets(game, {.value_lambda = 0.75, .value_scale = 0.25});
  for (int number = 0; number < targets.size(); ++number) {
    require(std::abs(targets.sample(number).value) <= 1, "a value is from -1 to 1");
  }
}

void read_config(std::string_view bytes) {
  const std::string text = TrainConfig::parse(normalize_text(bytes), "input").to_yaml();
  require(read_back([&] { return TrainConfig::parse(text, "output"); }).to_yaml() == text,
          "the config comes back");
}

void read_position(std::string_view bytes) {
  const Board board({.size = 9}, parse_position(bytes, 9));
  require(parse_position(position_text(board.position(), 9), 9) == board.position(),
          "the position comes back");
  for (const Point move : board.legal_moves()) Board(board).play(move);
}

void read_book_entry(std::string_view bytes) {
  const Entry entry = Entry::decode(bytes, kMaxSize);
  require(!std::isnan(entry.cost()), "a cost is a number");
  require(
      read_back([&] { return Entry::decode(entry.encode(), kMaxSize); }).position == entry.position,
      "the position comes back");
}

void read_proof_steps(std::string_view bytes) {
  Strategy strategy;
  const std::string again = strategy.encode(strategy.decode(bytes));
  require(read_back([&] { return strategy.encode(strategy.decode(again)); }) == again,
          "the steps come back");
}

void read_packed_steps(std::string_view bytes) {
  Strategy strategy;
  const StepId first = unpack_steps(strategy, bytes, {});
  Strategy again;
  const StepId back =
      read_back([&] { return unpack_steps(again, pack_steps(strategy, first, {}), {}); });
  require(again.encode(back) == strategy.encode(first), "the steps come back");
}

constexpr std::array<FuzzTarget, 11> kTargets = {{{"records", read_records},
                                                  {"gtp", read_gtp},
                                                  {"model", read_model},
                                                  {"model-header", read_model_header},
                                                  {"segment", read_segment},
                                                  {"stored-game", read_stored_game},
                                                  {"config", read_config},
                                                  {"position", read_position},
                                                  {"book-entry", read_book_entry},
                                                  {"proof-steps", read_proof_steps},
                                                  {"packed-steps", read_packed_steps}}};

}  // namespace

bool FuzzTarget::accepts(std::string_view bytes) const {
  try {
    read(bytes);
    return true;
  } catch (const UserError& error) {
    require(std::string_view(error.what()).find('\n') == std::string_view::npos,
            "a user error is one line");
    return false;
  }
}

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace ninuki::testing
