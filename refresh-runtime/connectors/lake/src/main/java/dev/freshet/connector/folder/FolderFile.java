package dev.freshet.connector.folder;

import dev.freshet.connector.parquet.ParquetScan;
import dev.freshet.data.csv.CsvColumn;
import dev.freshet.data.csv.CsvInput;
import dev.freshet.data.csv.CsvReader;
import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.sync.files.SourceFile;
import dev.freshet.sync.spec.RecordFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** One file, with the values that the names of its folders give, as in {@code day=2021-06-01}. */
final class FolderFile {
  private static final int ASSUMED_ROW_BYTES = 50;

  private final SourceFile file;
  private final String place;
  private final RecordFormat format;
  private final List<String> constantNames;
  private final Map<String, String> constants;

  FolderFile(SourceFile file, String place, RecordFormat format, Map<String, String> constants) {
    this.file = file;
    this.place = place;
    this.format = format;
    this.constants = constants;
    constantNames = List.copyOf(constants.keySet());
  }

  /** The same in every process. Each pod has its own copy of a ConfigMap, with times of its own. */
  String identity() {
    try {
      return file.isInConfigMapVolume()
          ? place + " " + UUID.nameUUIDFromBytes(Files.readAllBytes(file.realPath()))
          : place + " " + file.sizeBytes() + " " + file.modified();
    } catch (IOException e) {
      throw explain(e);
    }
  }

  /** A file that has gone since the listing is no fault: the work starts again with a new one. */
  private FreshetException explain(Exception failure) {
    if (Files.notExists(file.realPath())) {
      return ForeignSource.movedOn();
    }
    return failure instanceof FreshetException
        ? ((FreshetException) failure).in(place)
        : new FreshetException(
            SqlState.IO_ERROR, "cannot read " + place + ": " + failure.getMessage(), failure);
  }

  Split rows(Request request, List<String> declaredNames) {
    return Split.reading(
        file.sizeBytes() / ASSUMED_ROW_BYTES + 1,
        consumer -> {
          try {
            if (format == RecordFormat.CSV) {
              readCsv(request, declaredNames, consumer);
            } else {
              readParquet(request, consumer);
            }
            if (!file.lookAgain().looksLike(file)) {
              throw new FreshetException(SqlState.IO_ERROR, "it changed while it was being read");
            }
          } catch (FreshetException | IOException | UncheckedIOException e) {
            throw explain(e);
          }
        });
  }

  private boolean hasConstant(String column) {
    return Address.find(constantNames, column).isPresent();
  }

  private String constant(String column) {
    return constants.get(constantNames.get(Address.require(constantNames, column)));
  }

  private void readParquet(Request request, Consumer<Batch> consumer) {
    ParquetScan.Matcher byName =
        new ParquetScan.Matcher() {
          @Override
          public OptionalInt fieldOf(int column, List<String> fieldNames, List<Integer> fieldIds) {
            String name = request.names().get(column);
            return hasConstant(name)
                ? Address.find(fieldNames, name)
                : OptionalInt.of(Address.require(fieldNames, name));
          }

          @Override
          public String constantOf(int column) {
            return constant(request.names().get(column));
          }
        };
    new ParquetScan(request.names(), request.types(), request.zone())
        .read(file.realPath(), byName, (batch, position) -> consumer.accept(batch));
  }

  private void readCsv(Request request, List<String> declaredNames, Consumer<Batch> consumer)
      throws IOException {
    try (InputStream stored = Files.newInputStream(file.realPath(), LinkOption.NOFOLLOW_LINKS);
        InputStream text =
            place.toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
      List<String> expected = new ArrayList<>(declaredNames);
      expected.removeIf(this::hasConstant);
      CsvInput input = CsvInput.withHeader(text, InputEnd.FINAL, expected);
      if (input.header().isEmpty()) {
        return;
      }
      List<CsvColumn> columns = new ArrayList<>();
      Vector[] fixed = new Vector[request.names().size()];
      for (int i = 0; i < fixed.length; i++) {
        String name = request.names().get(i);
        SqlType type = request.types().get(i);
        if (hasConstant(name) && input.header().get().fieldsOf(name).length == 0) {
          VectorBuilder value = VectorBuilder.of(type, 1);
          TextForm.of(type, request.zone()).parseOrNull(constant(name), value);
          fixed[i] = value.build();
        } else {
          columns.add(CsvColumn.of(name, type));
        }
      }
      CsvReader reader = input.readByName(columns, request.zone());
      for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
        consumer.accept(withConstants(rows, fixed));
      }
    }
  }

  /** The rows' columns go where there is no constant. */
  private static Batch withConstants(Batch rows, Vector[] constants) {
    Vector[] columns = new Vector[constants.length];
    for (int i = 0, next = 0; i < columns.length; i++) {
      columns[i] =
          constants[i] == null
              ? rows.column(next++)
              : constants[i].gather(new int[rows.size()], rows.size());
    }
    return rows.withColumns(columns);
  }
}
