package dev.freshet.connector.parquet;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.files.FileFormat;
import dev.freshet.sync.files.FileRead;
import dev.freshet.sync.record.Recent;
import dev.freshet.sync.write.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Reads whole files. A position counts rows where other formats count lines. */
public final class ParquetFormat implements FileFormat {
  private final Map<MessageType, ParquetRows> rowsBySchema = new Recent<>();

  @Override
  public boolean readsParts() {
    return false;
  }

  @Override
  public CsvPosition load(FileRead file, InputStream content, Target target) throws IOException {
    if (file.plainPath().isPresent()) {
      return load(file.plainPath().get(), file.place(), target);
    }
    Path unpacked = Files.createTempFile("freshet-", ".parquet");
    try {
      try (OutputStream copy = Files.newOutputStream(unpacked)) {
        content.transferTo(copy);
      }
      return load(unpacked, file.place(), target);
    } finally {
      Files.delete(unpacked);
    }
  }

  private CsvPosition load(Path path, String place, Target target) throws IOException {
    long number = 0;
    try (ParquetFileReader reader = open(path)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      ParquetRows rows = rowsBySchema.computeIfAbsent(schema, ParquetRows::new);
      target.prepare(rows.shape());
      for (PageReadStore pages = decoding(reader::readNextRowGroup);
          pages != null && !target.isFull();
          pages = decoding(reader::readNextRowGroup)) {
        PageReadStore rowGroup = pages;
        RecordReader<Group> records = decoding(() -> recordsOf(schema, rowGroup));
        for (long row = 0; row < pages.getRowCount() && !target.isFull(); row++) {
          target.accept(rows.eventOf(decoding(records::read), place, ++number));
        }
      }
    }
    return new CsvPosition(Files.size(path), number);
  }

  static ParquetFileReader open(Path path) {
    ParquetReadOptions options = ParquetReadOptions.builder().usePageChecksumVerification().build();
    return decoding(() -> ParquetFileReader.open(new LocalFile(path), options));
  }

  static RecordReader<Group> recordsOf(MessageType schema, PageReadStore rowGroup) {
    return new ColumnIOFactory()
        .getColumnIO(schema)
        .getRecordReader(rowGroup, new GroupRecordConverter(schema));
  }

  /** The library reports a damaged file with all kinds of exceptions. */
  static <T> T decoding(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw new FreshetException(
          SqlState.BAD_FILE_FORMAT, "cannot read it as Parquet: " + e.getMessage(), e);
    }
  }
}
