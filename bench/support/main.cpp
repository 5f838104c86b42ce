#include <iostream>
#include <span>

#include "support/report.hpp"

int main(int argc, char** argv) try {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  if (arguments.size() != 3)
    throw std::runtime_error("give a data folder and a JSON file; see bench/run");
  lasius::bench::Sheet sheet(arguments[1]);
  measure(sheet);
  sheet.save(arguments[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
