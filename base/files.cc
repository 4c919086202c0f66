#include "base/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_write(const Path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::string read_all(int descriptor, const std::string& name, size_t limit) {
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw UserError("{}: cannot read it: {}", name, last_error());
    bytes.append(buffer.data(), count);
    if (bytes.size() > limit) {
      throw UserError("{}: larger than the limit of {} MB", name, limit / kMegabyte);
    }
  }
}

void write_durably(const Path& path, int mode, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666));
  if (file.number() < 0) fail_to_write(path);
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_to_write(path);
    if (count > 0) bytes.remove_prefix(count);
  }
  if (fdatasync(file.number()) != 0 && errno != EINVAL) fail_to_write(path);
}

Descriptor open_folder(const Path& folder) {
  return Descriptor(open(folder.empty() ? "." : folder.c_str(), O_DIRECTORY | O_CLOEXEC));
}

// Makes a new name in the folder durable. Some file systems cannot, and that is no error.
void sync_folder_of(const Path& path) { fsync(open_folder(path.parent_path()).number()); }

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string read_file(const Path& path, size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0) throw UserError("{}: cannot open it: {}", path.string(), last_error());
  return read_all(file.number(), path.string(), limit);
}

std::string read_text_file(const Path& path, size_t limit) {
  return normalize_text(read_file(path, limit));
}

std::string read_standard_input() {
  return normalize_text(read_all(STDIN_FILENO, "standard input", kLargestFile));
}

void write_file_atomically(const Path& path, std::string_view bytes) {
  const Path partial = path.string() + ".part";
  try {
    write_durably(partial, O_TRUNC, bytes);
    if (rename(partial.c_str(), path.c_str()) != 0) fail_to_write(path);
  } catch (const std::system_error& error) {
    unlink(partial.c_str());  // On a full disk it holds the last free space.
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
  sync_folder_of(path);
}

void write_users_file(const Path& path, std::string_view bytes) {
  if (path.filename().empty() || is_directory(path)) {
    throw UserError("{}: a folder; name a file", quote(path.string()));
  }
  make_folder(path.parent_path());
  // Renaming would replace a device, a pipe or a link, and not write to it.
  if (is_symlink(path) || is_other(path)) {
    write_durably(path, O_TRUNC, bytes);
  } else {
    write_file_atomically(path, bytes);
  }
}

void append_to_file(const Path& path, std::string_view bytes) {
  const bool is_new = !exists(path);
  write_durably(path, O_APPEND, bytes);
  if (is_new) sync_folder_of(path);
}

void make_folder(const Path& folder) {
  std::error_code error;
  if (!folder.empty()) create_directories(folder, error);
  if (error) throw UserError("{}: cannot make this folder: {}", folder.string(), error.message());
}

Descriptor lock_beside(const Path& path) {
  const std::string name = path.string() + "-lock";
  Descriptor lock(open(name.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666));
  if (lock.number() < 0) throw UserError("{}: cannot make it: {}", name, last_error());
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) fail_to_write(name);
  throw UserError("{}: another process is writing it; stop that first", path.string());
}

Descriptor lock_folder(const Path& folder) {
  make_folder(folder);
  Descriptor lock = open_folder(folder);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) fail_to_write(folder);
  throw UserError("{}: another process is writing here; stop it, or choose another folder",
                  folder.string());
}

}  // namespace ninuki
