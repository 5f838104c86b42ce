#include "output/table_file.hpp"

#include <array>

#include "lasius/internal/arrow_program.hpp"
#include "lasius/internal/files.hpp"
#include "output/compressed_file.hpp"
#include "process/descriptor.hpp"

namespace lasius::cli {

std::string binary_format_of(const std::filesystem::path& path) {
  const std::filesystem::path ending = path.extension();
  if (ending == ".parquet") return "parquet";
  return ending == ".arrow" || ending == ".feather" ? "arrow" : "";
}

void replace_table(const std::filesystem::path& path, const std::string& source,
                   const FillTable& fill) {
  const std::string format = binary_format_of(path);
  if (format.empty()) return replace_text(path, fill);

  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const Descriptor csv(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!csv.is_open()) fail_to("make a file in " + folder.string());
  const std::string types =
      fill([&](std::string_view lines) { csv.write(lines, "a temporary file"); });
  const std::string kept_from = std::filesystem::is_regular_file(source) ? source : "";
  ArrowProgram converter({"write", format, types, kept_from}, csv.number(), path.string());
  replace_file_in_pieces(path, [&](const auto& write) {
    constexpr std::size_t bytes_a_piece = 65'536;
    std::array<char, bytes_a_piece> piece{};
    while (const std::size_t count = converter.read(piece)) write({piece.data(), count});
  });
}

}  // namespace lasius::cli
