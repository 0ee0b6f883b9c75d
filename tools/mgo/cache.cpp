#include "tools/mgo/cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"
#include "tools/mgo/toolchain.h"

namespace mgo::tool {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kDefaultMegabytes = 1024;
constexpr uint64_t kMegabytesBuiltPerSecond = 16;  // At most. It sets how often the size needs a look.
constexpr size_t kKeyLength = 32;
constexpr const char* kUnfinished = ".new";
constexpr const char* kNote = "/note";
constexpr const char* kSeal = "/.seal";
constexpr const char* kSealEnd = "whole";
constexpr const char* kDiscarded = ".old";

std::string digest(llvm::StringRef data) {
  llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(data));
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

std::string userCacheFolder() {
  if (auto chosen = llvm::sys::Process::GetEnv("MGO_CACHE"); chosen && !chosen->empty()) {
    return fs::absolute(*chosen);
  }
  llvm::SmallString<256> folder;
  if (!llvm::sys::path::cache_directory(folder)) fail("there is no home folder for the build cache: set MGO_CACHE");
  return std::string(folder) + "/mgo";
}

uint64_t boundInMegabytes() {
  uint64_t megabytes = kDefaultMegabytes;
  auto setting = llvm::sys::Process::GetEnv("MGO_CACHE_MB");
  if (setting && !llvm::to_integer(*setting, megabytes, 10)) fail("MGO_CACHE_MB must be a number, not " + *setting);
  return megabytes;
}

// Each entry has one byte of a shared file to lock, so that no lock files are left about.
class EntryLock {
 public:
  enum Patience : uint8_t { kWait, kGiveUp };

  EntryLock(const std::string& root, llvm::StringRef key, Patience patience)
      : file_(open((root + "/locks").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    struct flock range{};
    range.l_type = F_WRLCK;
    range.l_start = static_cast<off_t>(llvm::xxh3_64bits(key) >> 2);
    range.l_len = 1;
    if (file_ < 0 ||
        llvm::sys::RetryAfterSignal(-1, fcntl, file_, patience == kWait ? F_OFD_SETLKW : F_OFD_SETLK, &range) < 0) {
      error_ = llvm::errnoAsErrorCode();
    }
  }
  EntryLock(const EntryLock&) = delete;
  ~EntryLock() { close(file_); }

  std::error_code error() const { return error_; }

 private:
  int file_;
  std::error_code error_;
};

struct Entry {
  fs::path folder;
  fs::file_time_type lastUse;
  uint64_t bytes = 0;
};

// A seal lists the size and name of each file that an entry was filled with. A program may write more beside itself.
void seal(const std::string& folder) {
  std::string list;
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored))
    list += std::to_string(file.file_size(ignored)) + " " + file.path().filename().string() + "/";
  writeFile(folder + kSeal, list + kSealEnd);
}

// After a power cut, names may have reached the disk and contents not.
bool isWhole(const std::string& folder) {
  auto file = llvm::MemoryBuffer::getFile(folder + kSeal);
  llvm::StringRef list = file ? (*file)->getBuffer() : "";
  for (uint64_t size = 0; !list.consumeInteger(10, size);) {
    auto [name, rest] = list.substr(1).split('/');
    std::error_code ignored;
    if (fs::file_size(folder + "/" + name.str(), ignored) != size) return false;
    list = rest;
  }
  return list == kSealEnd;
}

// Leaves out whatever else is in the folder: MGO_CACHE may name one that holds the user's own files.
std::vector<Entry> listEntries(const std::string& root) {
  std::vector<Entry> entries;
  std::error_code ignored;  // Another build may be trimming too.
  for (const fs::directory_entry& folder : fs::directory_iterator(root, ignored)) {
    std::string key = folder.path().stem();
    if (key.size() != kKeyLength || !llvm::all_of(key, llvm::isHexDigit) || !folder.is_directory(ignored)) continue;
    Entry& entry = entries.emplace_back(folder.path(), folder.last_write_time(ignored));
    for (const fs::directory_entry& file : fs::directory_iterator(folder.path(), ignored)) {
      uint64_t bytes = file.file_size(ignored);
      if (!ignored) entry.bytes += bytes;
    }
  }
  return entries;
}

void discard(const std::string& root, const fs::path& folder) {
  EntryLock lock(root, folder.stem().string(), EntryLock::kGiveUp);
  if (lock.error()) return;
  fs::path discarded = fs::path(folder).replace_extension(kDiscarded);
  std::error_code ignored;
  fs::rename(folder, discarded, ignored);
  fs::remove_all(discarded, ignored);
}

}  // namespace

KeyBuilder& KeyBuilder::add(llvm::StringRef part) {
  digests_ += digest(part);
  return *this;
}

std::string KeyBuilder::key() const { return llvm::toHex(digest(digests_), /*LowerCase=*/true); }

Cache::Cache(std::string readOnly) : readOnly_(std::move(readOnly)), root_(userCacheFolder()) { trim(); }

std::optional<std::string> Cache::find(llvm::StringRef key) const {
  std::string folder = readOnly_ + "/" + key.str();
  if (access(folder.c_str(), F_OK) == 0) return folder;
  folder = root_ + "/" + key.str();
  utimensat(AT_FDCWD, folder.c_str(), nullptr, 0);  // The folder's time is the entry's last use.
  if (isWhole(folder)) return folder;
  return std::nullopt;
}

void Cache::ensure(llvm::StringRef key, llvm::function_ref<void(const std::string& folder)> fill) const {
  tryToEnsure(key, [&](const std::string& folder) {
    fill(folder);
    return true;
  });
}

bool Cache::tryToEnsure(llvm::StringRef key, llvm::function_ref<bool(const std::string& folder)> fill) const {
  auto require = [&](std::error_code error) {
    if (error)
      fail("cannot write to the build cache " + root_ + ": " + error.message() + "; MGO_CACHE can name another");
  };
  std::error_code error;
  fs::create_directories(root_, error);
  require(error);
  EntryLock lock(root_, key, EntryLock::kWait);
  require(lock.error());
  if (find(key)) return true;

  std::string folder = root_ + "/" + key.str();
  std::string unfinished = folder + kUnfinished;
  fs::remove_all(unfinished, error);  // What a build that was killed may have left.
  fs::create_directory(unfinished, error);
  require(error);
  if (!fill(unfinished)) return false;
  seal(unfinished);
  fs::remove_all(folder, error);  // One whose seal is broken.
  fs::rename(unfinished, folder, error);
  require(error);
  return true;
}

bool Cache::adopt(llvm::StringRef key, llvm::StringRef exactKey, llvm::ArrayRef<std::string> files) const {
  std::optional<std::string> twinKey = readNote(exactKey);
  std::optional<std::string> twin = twinKey && twinKey->size() == kKeyLength ? find(*twinKey) : std::nullopt;
  // Another build may be removing the twin.
  return twin && tryToEnsure(key, [&](const std::string& folder) {
           return llvm::all_of(files, [&](const std::string& file) {
             return link((*twin + "/" + file).c_str(), (folder + "/" + file).c_str()) == 0;
           });
         });
}

std::optional<std::string> Cache::readNote(llvm::StringRef key) const {
  std::optional<std::string> folder = find(key);
  if (!folder) return std::nullopt;
  auto file = llvm::MemoryBuffer::getFile(*folder + kNote);
  return file ? std::optional((*file)->getBuffer().str()) : std::nullopt;
}

void Cache::writeNote(const std::string& key, llvm::StringRef text) const {
  discard(root_, root_ + "/" + key);
  ensure(key, [&](const std::string& folder) { writeFile(folder + kNote, text); });
}

load::AnswerCache Cache::answers() const {
  auto keyOf = [](llvm::StringRef question) {
    return KeyBuilder().add("go").add(toolchain().goVersion).add(question).key();
  };
  return {[this, keyOf](llvm::StringRef question) { return readNote(keyOf(question)); },
          [this, keyOf](llvm::StringRef question, llvm::StringRef answer) { writeNote(keyOf(question), answer); }};
}

void Cache::clear() const {
  for (const Entry& entry : listEntries(root_)) discard(root_, entry.folder);
}

// Drops the entries that have gone unused for longest.
void Cache::trim() const {
  uint64_t megabytes = boundInMegabytes();
  std::string stamp = root_ + "/locks";
  std::error_code error;
  fs::file_time_type now = fs::file_time_type::clock::now();
  fs::file_time_type last = fs::last_write_time(stamp, error);
  if (error || std::chrono::abs(now - last) < std::chrono::seconds(megabytes / kMegabytesBuiltPerSecond)) return;
  fs::last_write_time(stamp, now, error);

  std::vector<Entry> entries = listEntries(root_);
  std::ranges::sort(entries, std::greater{}, &Entry::lastUse);
  uint64_t bytes = 0;
  for (const Entry& entry : entries) {
    bytes += entry.bytes;
    if (bytes >> 20 >= megabytes || entry.folder.has_extension()) discard(root_, entry.folder);
  }
}

}  // namespace mgo::tool
