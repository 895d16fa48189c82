#pragma once

#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace swarmfit::data {

/// Where a table comes from.
struct Source {
  std::string name;           ///< A built-in name, a path, or "-" for standard input.
  std::string origin = {};    ///< Where that was set, such as "study.toml:7".
  std::string encoding = {};  ///< Empty for UTF-8.
};

/// A source's text in UTF-8, unpacked and without a byte order mark, a chunk of whole lines at a time.
/// Every fault is an InputError.
class Text {
 public:
  explicit Text(Source source);

  /// For messages. Of a file, also of a fetched one, it is the path.
  [[nodiscard]] const std::string& name() const { return source_.name; }

  /// Before `decode`, these give the first bytes, and all of them.
  [[nodiscard]] std::string_view start() const { return buffer_; }
  std::string_view bytes();

  /// Takes the bytes as text, and makes the first chunk.
  void decode();
  [[nodiscard]] std::string_view chunk() const { return std::string_view(buffer_).substr(0, chunk_size_); }
  [[nodiscard]] std::size_t first_line() const { return first_line_; }
  /// Of the whole text, or 0 if that is not known.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Makes the chunk longer. False if it has all that is left.
  bool grow();
  /// Moves on to the next chunk. False if there is none.
  bool advance();
  /// The chunk, grown to the end.
  std::string_view whole();

 private:
  void open();
  void read(std::size_t bytes);
  void require_text(std::size_t from, std::size_t to) const;

  Source source_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;  ///< Null once all is read.
  std::string buffer_;
  std::size_t chunk_size_ = 0;
  std::size_t first_line_ = 1;
  std::size_t size_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace swarmfit::data
