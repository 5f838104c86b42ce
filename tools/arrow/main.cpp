// Turns Parquet and Arrow files into CSV and back, part by part, on standard output. lasius runs
// it.
//   lasius-arrow read FILE
//   lasius-arrow write parquet|arrow TYPES SOURCE < CSV
// TYPES has a letter for each column: n for numbers, t for text, or s for the type that it has in
// the file SOURCE, which is text unless that is a Parquet or Arrow file.
#include <arrow/api.h>
#include <arrow/csv/api.h>
#include <arrow/io/api.h>
#include <arrow/ipc/api.h>
#include <arrow/util/float16.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace {

using Batches = std::shared_ptr<arrow::RecordBatchReader>;
using Batch = std::shared_ptr<arrow::RecordBatch>;

constexpr int rows_a_part = 16'384;

/// Counts its bytes, since a pipe cannot tell where it stands.
class StandardOutput final : public arrow::io::OutputStream {
 public:
  arrow::Status Write(const void* bytes, std::int64_t count) override {
    written_ += count;
    const bool is_good = std::cout.write(static_cast<const char*>(bytes), count).good();
    return is_good ? arrow::Status::OK() : arrow::Status::IOError("cannot write");
  }
  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return written_; }

 private:
  std::int64_t written_ = 0;
};

/// A file, and its batches in turn.
struct Source {
  std::unique_ptr<parquet::arrow::FileReader> parquet;
  Batches batches;
};

arrow::Result<Source> open_source(const std::string& path) {
  ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::ReadableFile::Open(path));
  ARROW_ASSIGN_OR_RAISE(const auto magic, file->ReadAt(0, 4));
  ARROW_RETURN_NOT_OK(file->Seek(0));
  Source source;
  if (magic->ToString() == "PAR1") {
    parquet::ReaderProperties pages;
    pages.enable_buffered_stream();
    pages.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties parts;
    parts.set_batch_size(rows_a_part);
    parts.set_pre_buffer(false);
    parquet::arrow::FileReaderBuilder builder;
    ARROW_RETURN_NOT_OK(builder.Open(file, pages));
    ARROW_ASSIGN_OR_RAISE(source.parquet, builder.properties(parts)->Build());
    ARROW_ASSIGN_OR_RAISE(source.batches, source.parquet->GetRecordBatchReader());
  } else if (magic->ToString() == "ARRO") {
    ARROW_ASSIGN_OR_RAISE(const auto reader, arrow::ipc::RecordBatchFileReader::Open(file));
    auto next = [reader, batch = 0]() mutable -> arrow::Result<Batch> {
      if (batch == reader->num_record_batches()) return nullptr;
      return reader->ReadRecordBatch(batch++);
    };
    ARROW_ASSIGN_OR_RAISE(source.batches,
                          arrow::RecordBatchReader::MakeFromIterator(
                              arrow::MakeFunctionIterator(std::move(next)), reader->schema()));
  } else if (magic->ToString() == "\xff\xff\xff\xff") {
    ARROW_ASSIGN_OR_RAISE(source.batches, arrow::ipc::RecordBatchStreamReader::Open(file));
  } else {
    return arrow::Status::Invalid("it is neither Parquet nor Arrow");
  }
  return source;
}

/// pandas stores its index last, where the target is looked for. In CSV it comes first.
std::vector<int> columns_as_in_csv(const arrow::Schema& schema) {
  const std::string of_pandas =
      schema.metadata() ? schema.metadata()->Get("pandas").ValueOr("{}") : "{}";
  const auto index =
      nlohmann::json::parse(of_pandas).value("index_columns", nlohmann::json::array());
  std::vector<int> columns;
  for (int c = 0; c < schema.num_fields(); ++c) {
    if (!schema.field(c)->name().starts_with("__index_level_")) columns.push_back(c);
  }
  std::ranges::stable_partition(columns, [&](int c) {
    return std::ranges::count(index, nlohmann::json(schema.field(c)->name())) > 0;
  });
  return columns;
}

/// An array of doubles, which `convert` makes from the stored value of each cell.
template <class Array, class Convert>
arrow::Result<std::shared_ptr<arrow::Array>> as_doubles(const arrow::Array& cells,
                                                        const Convert& convert) {
  arrow::DoubleBuilder doubles;
  for (const auto cell : static_cast<const Array&>(cells))
    ARROW_RETURN_NOT_OK(cell ? doubles.Append(convert(*cell)) : doubles.AppendNull());
  return doubles.Finish();
}

/// Durations become seconds, whatever their unit, and half floats become doubles.
arrow::Result<std::shared_ptr<arrow::Array>> writable(const std::string& name,
                                                      std::shared_ptr<arrow::Array> cells) {
  const arrow::DataType& type = *cells->type();
  if (arrow::is_nested(type))
    return arrow::Status::Invalid("column '", name, "' has the type ", type,
                                  ", which holds no numbers, text or times");
  ARROW_RETURN_NOT_OK(cells->ValidateFull());
  if (type.id() == arrow::Type::HALF_FLOAT) {
    return as_doubles<arrow::HalfFloatArray>(
        *cells, [](std::uint16_t bits) { return arrow::util::Float16::FromBits(bits).ToDouble(); });
  }
  if (type.id() != arrow::Type::DURATION) return cells;
  const double units_a_second =
      std::pow(1'000, static_cast<int>(static_cast<const arrow::DurationType&>(type).unit()));
  return as_doubles<arrow::DurationArray>(
      *cells, [&](std::int64_t units) { return static_cast<double>(units) / units_a_second; });
}

arrow::Status print_as_csv(const std::string& path) {
  ARROW_ASSIGN_OR_RAISE(const Source source, open_source(path));
  const std::vector<int> kept = columns_as_in_csv(*source.batches->schema());
  StandardOutput output;
  arrow::csv::WriteOptions options;
  for (const arrow::Result<Batch>& next : *source.batches) {
    ARROW_ASSIGN_OR_RAISE(const Batch batch, next);
    arrow::FieldVector fields;
    arrow::ArrayVector columns;
    for (const int c : kept) {
      ARROW_ASSIGN_OR_RAISE(columns.emplace_back(),
                            writable(batch->column_name(c), batch->column(c)));
      fields.push_back(arrow::field(batch->column_name(c), columns.back()->type()));
    }
    ARROW_RETURN_NOT_OK(arrow::csv::WriteCSV(
        *arrow::RecordBatch::Make(arrow::schema(fields), batch->num_rows(), columns), options,
        &output));
    options.include_header = false;
  }
  return arrow::Status::OK();
}

/// The column's type in `source`, if CSV can be read as that, and else text.
std::shared_ptr<arrow::DataType> kept_type(const arrow::Result<Source>& source,
                                           const std::string& name) {
  const auto field = source.ok() ? source->batches->schema()->GetFieldByName(name) : nullptr;
  if (field == nullptr) return arrow::utf8();
  const arrow::Type::type id = field->type()->id();
  const bool is_plain = (arrow::is_numeric(id) && id != arrow::Type::HALF_FLOAT) ||
                        arrow::is_temporal(id) || id == arrow::Type::BOOL;
  return is_plain && id != arrow::Type::DURATION ? field->type() : arrow::utf8();
}

arrow::Result<Batches> open_csv(const arrow::csv::ConvertOptions& types) {
  ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::ReadableFile::Open("/dev/stdin"));
  arrow::csv::ReadOptions reading;
  reading.use_threads = false;
  arrow::csv::ParseOptions parsing;
  parsing.newlines_in_values = true;
  parsing.ignore_empty_lines = false;
  return arrow::csv::StreamingReader::Make(arrow::io::default_io_context(), file, reading, parsing,
                                           types);
}

arrow::Status print_as_table(const std::string& format, const std::string& letters,
                             const std::string& path) {
  auto types = arrow::csv::ConvertOptions::Defaults();
  types.null_values = {""};
  types.strings_can_be_null = true;
  ARROW_ASSIGN_OR_RAISE(Batches batches, open_csv(types));
  const arrow::Result<Source> source = open_source(path);
  for (const auto& field : batches->schema()->fields()) {
    const char letter = letters.at(types.column_types.size());
    types.column_types[field->name()] = letter == 'n'   ? arrow::float64()
                                        : letter == 't' ? arrow::utf8()
                                                        : kept_type(source, field->name());
  }
  if (types.column_types.size() < letters.size())
    return arrow::Status::Invalid("two columns have one name");
  ARROW_ASSIGN_OR_RAISE(batches, open_csv(types));

  const auto output = std::make_shared<StandardOutput>();
  const auto copy_to = [&](const auto& writer) {
    for (const arrow::Result<Batch>& next : *batches) {
      ARROW_ASSIGN_OR_RAISE(const Batch batch, next);
      ARROW_RETURN_NOT_OK(writer->WriteRecordBatch(*batch));
    }
    return writer->Close();
  };
  if (format == "arrow") {
    ARROW_ASSIGN_OR_RAISE(const auto writer, arrow::ipc::MakeFileWriter(output, batches->schema()));
    return copy_to(writer);
  }
  constexpr int parts_a_group = 8;
  const auto properties = parquet::WriterProperties::Builder()
                              .compression(parquet::Compression::SNAPPY)
                              ->max_row_group_length(parts_a_group * rows_a_part)
                              ->build();
  ARROW_ASSIGN_OR_RAISE(const auto writer,
                        parquet::arrow::FileWriter::Open(
                            *batches->schema(), arrow::default_memory_pool(), output, properties,
                            parquet::ArrowWriterProperties::Builder().store_schema()->build()));
  return copy_to(writer);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  arrow::Status status =
      arrow::Status::Invalid("lasius runs this program for Parquet and Arrow files");
  if (words.size() == 2 && words[0] == "read") status = print_as_csv(words[1]);
  if (words.size() == 4 && words[0] == "write")
    status = print_as_table(words[1], words[2], words[3]);
  if (status.ok() && std::cout.flush()) return 0;
  std::cerr << status.message() << '\n';
  return 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
