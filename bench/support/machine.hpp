#pragma once

#include <malloc.h>

#include <fstream>
#include <string>

// What Linux tells of the CPU and of this process.
namespace lasius::bench {

/// The text after "key:" in a file of /proc.
inline std::string proc_field(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

inline std::string cpu_name() {
  return proc_field("/proc/cpuinfo", "model name") + ", family " +
         proc_field("/proc/cpuinfo", "cpu family");
}

/// Starts the measurement of peak memory afresh.
inline void reset_peak_memory() {
  ::malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

inline double peak_megabytes() {
  return std::stod(proc_field("/proc/self/status", "VmHWM")) * 1.024e-3;
}

}  // namespace lasius::bench
