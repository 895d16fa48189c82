#pragma once

#include "src/model/choices.hpp"
#include "swarmfit/study.hpp"

namespace swarmfit {

/// Reads the settings of a section by type and range. An absent key reads as its default.
/// Every fault is an InputError that starts with where the setting was made.
class SectionReader {
 public:
  /// Refuses keys other than `known`, and rivals side by side.
  SectionReader(const Section& section, const std::vector<std::string>& known);

  [[nodiscard]] bool has(std::string_view key) const { return section_.settings.contains(key); }
  [[nodiscard]] const std::string& origin(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, const std::string& message) const;

  [[nodiscard]] std::vector<std::string> list(std::string_view key) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view key, double least, double most,
                                            bool whole) const;

  /// A lower number and a higher one.
  [[nodiscard]] std::vector<double> interval(std::string_view key) const;

  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double least, double most, bool whole = false) const;

  template <class Whole>
  [[nodiscard]] Whole whole(std::string_view key, Whole least, Whole most) const {
    return static_cast<Whole>(number(key, static_cast<double>(least), static_cast<double>(most), true));
  }

  template <class Value, std::size_t Count>
  [[nodiscard]] Value choice(std::string_view key, const Choice<Value> (&choices)[Count]) const {
    std::vector<std::string> names;
    for (const Choice<Value>& each : choices) names.emplace_back(each.name);
    return choices[place_among(key, names)].value;
  }

 private:
  [[nodiscard]] std::size_t place_among(std::string_view key, const std::vector<std::string>& names) const;
  [[nodiscard]] double parse(std::string_view key, const std::string& text, double least, double most,
                             bool whole) const;

  const Section& section_;
};

}  // namespace swarmfit
