#include "base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const Path& path, const Path& other) {
  std::error_code either_is_missing;
  return fs::is_regular_file(path, either_is_missing) && equivalent(path, other, either_is_missing);
}

// Through every link, even one to a file that is yet to be made.
Path resolved(const Path& path) {
  constexpr int kMostLinks = 40;
  Path target = weakly_canonical(absolute(path));
  for (int links = 0; links < kMostLinks && is_symlink(target); ++links) {
    target = weakly_canonical(target.parent_path() / read_symlink(target));
  }
  return weakly_canonical(target);  // "new/../link" shows its link only now.
}

// Whether a run, a match or a book keeps it, or may come to.
bool is_kept_by_us(const Path& path) {
  const Path folder = path.parent_path();
  const std::string name = path.filename();
  const auto is_run = [](const Path& root) {
    return exists(root / "config.yaml") && exists(root / "models");
  };
  const auto is_among = [&](std::initializer_list<const char*> starts) {
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
  };
  if (is_run(folder) &&
      is_among({"checkpoint.", "checkpoint-", "config.yaml", "resolved.yaml", "events.out.",
                "metrics.jsonl", "ratings.jsonl", "workers.json"})) {
    return true;
  }
  if (is_run(folder.parent_path()) &&
      (folder.filename() == "models" || folder.filename() == "games")) {
    return true;
  }
  if (exists(folder / "match.json") && is_among({"match.json", "games.jsonl", "result.json"}))
    return true;
  if (!name.ends_with("-wal") && !name.ends_with("-shm")) return false;
  const FileKind logged = kind_of_file(folder / name.substr(0, name.size() - 4));
  return logged == FileKind::kBook || logged == FileKind::kStore;
}

std::optional<std::string> reason_not_to_write(const Path& target, FileKind kind,
                                               const std::vector<Path>& inputs) {
  if (is_directory(target)) return "it is a folder";
  if (is_same_file(target, "/dev/stdin") ||
      std::ranges::any_of(inputs, [&](const Path& input) { return is_same_file(target, input); })) {
    return "it is being read, and would be lost";
  }
  if (is_kept_by_us(target)) return "it belongs to a run, a match or a book";
  if (const FileKind old = kind_of_file(target); old != FileKind::kText && old != kind) {
    constexpr std::array kNames = {"",        "a model", "a checkpoint", "samples",
                                   "tensors", "a book",  "a proof",      "a store of proofs"};
    return formatted("it holds {}, which would be lost", kNames.at(static_cast<size_t>(old)));
  }
  Path folder = target.parent_path();
  while (!exists(folder)) folder = folder.parent_path();
  const bool is_writable = is_directory(folder) && access(folder.c_str(), W_OK) == 0 &&
                           (!exists(target) || access(target.c_str(), W_OK) == 0);
  return is_writable ? std::nullopt : std::optional<std::string>("it cannot be written");
}

}  // namespace

FileKind kind_of_file(const Path& path) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable))
    return FileKind::kText;  // Looking would use up a pipe.
  std::string start(4096, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  const auto says = [&](const char* format) {
    return start.find(formatted(R"("ninuki-{}")", format)) != std::string::npos;
  };
  if (start.starts_with("SQLite format 3")) {
    constexpr size_t kApplicationIdAt = 68;
    return start.find("NNKP") == kApplicationIdAt ? FileKind::kStore : FileKind::kBook;
  }
  if (start.size() < 9 || start.compare(6, 3, std::string_view("\0\0{", 3)) != 0) {
    return says("proof") ? FileKind::kProof : FileKind::kText;
  }
  if (says("model")) return FileKind::kModel;
  if (says("checkpoint")) return FileKind::kCheckpoint;
  return says("samples") ? FileKind::kSamples : FileKind::kTensors;
}

OutputFile::OutputFile(const Path& path, FileKind kind, const std::vector<Path>& inputs)
    : name_(path),
      target_(path),
      is_direct_(name_ == "/dev/stdout" || name_.starts_with("/dev/fd/")) {
  std::optional<std::string> reason;
  try {
    is_direct_ = is_direct_ || is_other(path);
    if (is_direct_) return;
    if (!path.filename().empty()) target_ = resolved(path);
    reason =
        path.filename().empty() ? "it is a folder" : reason_not_to_write(target_, kind, inputs);
  } catch (const fs::filesystem_error& error) {
    reason = error.code().message();
  }
  if (reason) throw UserError("{}: {}; name another file to write", printable(name_), *reason);
}

OutputFile::~OutputFile() {
  if (!partial_.empty()) unlink(partial_.c_str());
}

void OutputFile::keep_old_file() {
  const Path wanted = target_;
  for (int number = 1; !is_direct_ && exists(target_); ++number) {
    target_.replace_filename(formatted("{}-unfinished-{}{}", wanted.stem().string(), number,
                                       wanted.extension().string()));
    name_ = target_;
  }
}

void OutputFile::append(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kMegabyte) flush();
}

void OutputFile::flush() {
  if (file_.number() < 0 && is_direct_) {
    file_ = Descriptor(open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else if (file_.number() < 0) {
    make_folder(target_.parent_path());
    struct stat old{};
    const bool has_old = stat(target_.c_str(), &old) == 0;
    // A name that nothing has, so that no other file is touched.
    for (int number = 0; number == 0 || (file_.number() < 0 && errno == EEXIST); ++number) {
      partial_ = target_.parent_path() / formatted(".ninuki-{}-{}.part", getpid(), number);
      file_ = Descriptor(
          open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_old ? 0600 : 0666));
    }
    if (has_old) fchmod(file_.number(), old.st_mode & 07777);
  }
  if (file_.number() < 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
  write_all(file_, name_, buffer_);
  buffer_.clear();
}

void OutputFile::commit(std::string_view last_bytes) {
  flush();
  write_all(file_, name_, last_bytes);
  if (is_direct_) return;
  if ((fdatasync(file_.number()) != 0 && errno != EINVAL) ||
      rename(partial_.c_str(), target_.c_str()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
  }
  partial_.clear();
  sync_folder_of(target_);
}

void refuse_if_standard_output(const Path& input) {
  if (!is_same_file(input, "/dev/stdout")) return;
  throw UserError("{}: the output goes to this very file; send it elsewhere", input.string());
}

}  // namespace ninuki
