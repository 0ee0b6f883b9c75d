// Starting another program.
#pragma once

#include <cstdint>

namespace mgo::os {

// Mirrored in stdlib/syscall. Every field is one word, and zero asks for nothing.
struct SpawnRequest {
  enum Flags : uint64_t {
    kNewSession = 1,
    kSetGroup = 2,          // Join the process group `group`, or lead a new one if that is 0.
    kSetIds = 4,            // Become `userId` and `groupId`.
    kSetExtraGroups = 8,    // Belong to `extraGroups`.
    kControlTerminal = 16,  // The child's descriptor `terminal` becomes its controlling terminal.
    kForeground = 32,       // The child's group takes over the parent's descriptor `terminal`.
  };
  const char* path;
  const char* const* arguments;
  const char* const* environment;
  const char* directory;
  int64_t* files;  // The child's descriptor i is files[i], or closed if that is -1. The array is overwritten.
  int64_t fileCount;
  uint64_t flags;
  int64_t group;
  int64_t parentDeathSignal;
  int64_t userId;
  int64_t groupId;
  const uint32_t* extraGroups;
  int64_t extraGroupCount;
  int64_t terminal;
  const char* root;  // For chroot.
};

// Returns the child's process id once it runs the program, or minus errno.
int64_t spawn(const SpawnRequest& request);

// Raises the soft limit on open files to the hard one. Children get the old limit back, since they
// may use select(2), which cannot cope with high descriptors.
void raiseFileLimit();

}  // namespace mgo::os
