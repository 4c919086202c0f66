#include "arena/gtp/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <system_error>

namespace ninuki {
namespace {

// The child gets a process group of its own. A watcher in that group waits on descriptor 3, whose
// other end only we hold, and kills the group when that end closes.
constexpr const char* kWrapper =
    "(read -r _ <&3; kill -s KILL 0) <&- >&- 2>&- & exec /bin/sh -c \"$0\" 3<&-";
constexpr int kLifeline = 3;

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe to an engine");
  }
  return {.reader = Descriptor(ends[0]), .writer = Descriptor(ends[1])};
}

bool wait_for(const Descriptor& channel, int16_t event, const ChildProcess::Deadline& deadline) {
  constexpr double kBetweenLooks = 0.05;  // At the stop token.
  pollfd wanted{.fd = channel.number(), .events = event};
  while (!deadline.has_passed()) {
    const double seconds = std::min(deadline.seconds - deadline.watch.seconds(), kBetweenLooks);
    if (poll(&wanted, 1, 1 + static_cast<int>(1000 * std::max(seconds, 0.0))) > 0) return true;
  }
  return false;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe lifeline = make_pipe();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.reader.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, lifeline.reader.number(), kLifeline);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);  // We may have blocked Ctrl-C.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::array<std::string, 4> words = {"sh", "-c", kWrapper, command};
  const std::array<char*, 5> arguments = {words[0].data(), words[1].data(), words[2].data(),
                                          words[3].data(), nullptr};
  const int error = posix_spawn(&pid_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start /bin/sh");
  input_ = std::move(input.writer);
  input_kept_open_ = std::move(input.reader);
  output_ = std::move(output.reader);
  lifeline_ = std::move(lifeline.writer);
}

ChildProcess::~ChildProcess() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);  // In case it left its group.
  waitpid(pid_, nullptr, 0);
}

ChildProcess::Status ChildProcess::write(std::string_view text, const Deadline& deadline) {
  while (!text.empty()) {
    if (!wait_for(input_, POLLOUT, deadline)) return Status::kLate;
    // So much never blocks once the pipe is writable.
    const ssize_t count =
        ::write(input_.number(), text.data(), std::min<size_t>(text.size(), PIPE_BUF));
    if (count < 0) return Status::kClosed;
    text.remove_prefix(count);
  }
  return Status::kOk;
}

ChildProcess::Status ChildProcess::read_line(std::string& line, const Deadline& deadline) {
  std::array<char, 4096> buffer{};
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kLongestLine) return Status::kTooLong;
    if (!wait_for(output_, POLLIN, deadline)) return Status::kLate;
    const ssize_t count = read(output_.number(), buffer.data(), buffer.size());
    if (count <= 0) return Status::kClosed;
    unread_.append(buffer.data(), count);
  }
  const size_t end = unread_.find('\n');
  line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return Status::kOk;
}

}  // namespace ninuki
