#pragma once

#include <filesystem>
#include <functional>
#include <string>

// Every fault is an InputError, and so is a file that unpacks to more than `most_bytes`.
namespace swarmfit {

/// The contents of a gzip file, or the same bytes if they are none. `source` is for messages.
std::string gunzipped(const std::string& bytes, const std::string& source, std::size_t most_bytes);

/// Takes a file's name without folders, and a function that reads it.
using EntryVisitor = std::function<void(const std::string& name, const std::function<std::string()>& read)>;

/// Visits each file of a zip or a tar archive, which may be gzipped. Nothing is written to the disk.
void visit_archive(const std::filesystem::path& file, std::size_t most_bytes, const EntryVisitor& visit);

}  // namespace swarmfit
