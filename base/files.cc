#include "base/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_write(const Path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

// On NFS an exclusive lock holds only on a plain file that is open for writing.
Descriptor lock_file(const Path& path, const std::string& if_taken) {
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock.number() < 0) throw UserError("{}: cannot make it: {}", path.string(), last_error());
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) fail_to_write(path);
  throw UserError("{}", if_taken);
}

ByteSource chunks_of(int descriptor, const std::string& name) {
  return [=] {
    std::string chunk(size_t{1} << 16, '\0');
    ssize_t count = 0;
    while ((count = read(descriptor, chunk.data(), chunk.size())) < 0) {
      if (errno != EINTR) throw UserError("{}: cannot read it: {}", name, last_error());
    }
    chunk.resize(count);
    return chunk;
  };
}

void write_durably(const Path& path, int mode, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666));
  if (file.number() < 0) fail_to_write(path);
  write_all(file, path, bytes);
  if (fdatasync(file.number()) != 0 && errno != EINVAL) fail_to_write(path);
}

Descriptor open_folder(const Path& folder) {
  return Descriptor(open(folder.empty() ? "." : folder.c_str(), O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

void sync_folder_of(const Path& path) { fsync(open_folder(path.parent_path()).number()); }

void write_all(const Descriptor& file, const Path& path, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_to_write(path);
    if (count > 0) bytes.remove_prefix(count);
  }
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

ByteSource open_source(const Path& path) {
  const auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file->number() < 0) throw UserError("{}: cannot open it: {}", path.string(), last_error());
  return [file, next = chunks_of(file->number(), path.string())] { return next(); };
}

ByteSource standard_input_source() { return chunks_of(STDIN_FILENO, "standard input"); }

std::string read_file(const Path& path, size_t limit) {
  const ByteSource source = open_source(path);
  std::string bytes;
  for (std::string chunk; !(chunk = source()).empty();) {
    bytes += chunk;
    if (bytes.size() > limit) {
      throw UserError("{}: larger than the limit of {} MB", path.string(), limit / kMegabyte);
    }
  }
  return bytes;
}

std::string read_text_file(const Path& path, size_t limit) {
  return normalize_text(read_file(path, limit));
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
  return lock_file(path.string() + "-lock",
                   path.string() + ": another process is writing it; stop that first");
}

Descriptor lock_folder(const Path& folder) {
  make_folder(folder);
  return lock_file(
      folder / ".lock",
      folder.string() + ": another process is writing here; stop it, or choose another folder");
}

}  // namespace ninuki
