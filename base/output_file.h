#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace ninuki {

enum class FileKind : uint8_t {
  kText,
  kModel,
  kCheckpoint,
  kSamples,
  kTensors,
  kBook,
  kProof,
  kStore
};

// By its first bytes. What is missing, empty or no plain file counts as text.
FileKind kind_of_file(const Path& path);

// The one way to write a file that a user has named. Make it before the work starts. Until `commit`
// the old file stays as it was, and afterwards the new one has its place and its mode. A link is
// followed and stays a link. Devices and pipes are written directly.
class OutputFile {
 public:
  // These are user errors: a path that cannot be written, one of `inputs` or standard input, a file
  // of a run or a match, and a model, checkpoint, book or proof that is not of this kind.
  OutputFile(const Path& path, FileKind kind, const std::vector<Path>& inputs = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& name() const { return name_; }
  // For a result that is incomplete: if there is an old file, it goes to a free name beside that.
  void keep_old_file();
  void append(std::string_view bytes);
  void commit(std::string_view last_bytes = {});

 private:
  void flush();

  std::string name_;  // As the user knows it.
  Path target_;
  bool is_direct_;
  Path partial_;
  Descriptor file_;
  std::string buffer_;
};

// A user error if standard output goes to this file, which would then never end.
void refuse_if_standard_output(const Path& input);

}  // namespace ninuki
