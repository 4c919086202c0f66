#include "analysis/book/merge.h"
#include "books/shipped.h"
#include "cli/analyze/checking.h"
#include "cli/common/commands.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"

namespace ninuki {
namespace {

constexpr int64_t kMostPositions = 1'000'000'000;

// The book is made for these rules, if there is none yet.
Merged merge_into(const Path& path, const Rules& rules, const std::string& name,
                  const std::function<Merged(Book&, const Network&)>& merge) {
  Book::create(path, rules);
  Book book(path);
  const auto network = make_network(nearest_shipped_model(book.rules()));
  return located(name, [&] { return merge(book, *network); });
}

Merged merge_file(const Path& path, const std::string& name, const Arguments& arguments) {
  const auto most_positions = arguments.integer("--positions", 1, kMostPositions);
  if (kind_of_file(name) == FileKind::kProof) {
    const PositionProof proof = PositionProof::load(name);
    if (!arguments.has("--unchecked")) {
      const ProofCheck check =
          check_showing_progress(proof, name, arguments.threads(), Defences::kInBulk, Interrupt());
      if (!check.is_valid) throw UserError("{}: not a valid proof: {}", name, flaw_of(check));
    }
    return merge_into(path, proof.rules, name, [&](Book& book, const Network& network) {
      return merge_proof(book, proof, network);
    });
  }
  if (std::error_code missing; equivalent(path, name, missing)) {
    throw UserError("{}: it is the book itself; name another", name);
  }
  const bool follows_book = name == "shipped" && exists(path);
  Book other = follows_book ? shipped_book(rules_of_book(Book(path), arguments))
                            : open_book(name, arguments);
  return merge_into(path, other.rules(), name, [&](Book& book, const Network& network) {
    return merge_book(book, other, network, most_positions);
  });
}

void run_book_merge(const Arguments& arguments) {
  const Path path = own_book_path(arguments);
  for (const std::string& name : arguments.all("OTHER")) {
    const auto [positions, games, notes] = merge_file(path, name, arguments);
    report(
        arguments, {{"from", name}, {"positions", positions}, {"games", games}, {"notes", notes}},
        "{} added or changed {} positions, {} games and {} notes.", name, positions, games, notes);
  }
}

}  // namespace

Command book_merge_command() {
  return {.name = "book merge",
          .summary = "Add other books' positions, proofs, games and notes to a book",
          .example = "book merge my.book shipped friend.book",
          .options = {{"BOOK", "", "The book's file, made if need be", kRequired},
                      {"OTHER", "", "Books, shipped, or proofs", kAtLeastOne},
                      {"--positions", "N", "Take only so many of each book's, for a small copy"},
                      {"--unchecked", "", "Trust the proofs, as you have verified them", kSwitch}},
          .run = run_book_merge};
}

}  // namespace ninuki
