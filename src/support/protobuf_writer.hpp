#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace swarmfit {

/// Appends fields in the wire format of Protocol Buffers.
class ProtobufWriter {
 public:
  explicit ProtobufWriter(std::string& bytes) : bytes_(bytes) {}
  /// A nested message, which joins its parent when this ends.
  ProtobufWriter(ProtobufWriter& parent, int field) : bytes_(nested_), parent_(&parent), field_(field) {}
  ~ProtobufWriter() {
    if (parent_ != nullptr) parent_->add_string(field_, nested_);
  }
  ProtobufWriter(const ProtobufWriter&) = delete;
  ProtobufWriter& operator=(const ProtobufWriter&) = delete;

  void add_integer(int field, std::int64_t value) {
    add_varint(std::uint64_t{8} * field);
    add_varint(value);
  }

  /// Also for bytes, and for a finished message.
  void add_string(int field, std::string_view text) {
    constexpr int kLengthDelimited = 2;
    add_varint(std::uint64_t{8} * field + kLengthDelimited);
    add_varint(text.size());
    bytes_ += text;
  }

 private:
  void add_varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }

  std::string nested_;
  std::string& bytes_;
  ProtobufWriter* parent_ = nullptr;
  int field_ = 0;
};

}  // namespace swarmfit
