package dev.freshet.connector.paimon;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.NettedSplit;
import dev.freshet.refresh.foreign.source.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.paimon.codegen.CodeGenUtils;
import org.apache.paimon.codegen.RecordComparator;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.DeletionFile;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/** Reads a request's columns from the parts of a table. */
final class PaimonRows {
  private final FileStoreTable table;
  private final Request request;
  private final int keyCount;

  /** The key within a partition, and then the other wanted fields. */
  private final RowType projection;

  private final List<PaimonValue> values = new ArrayList<>();

  PaimonRows(FileStoreTable table, Map<String, DataField> fields, Request request) {
    this.table = table;
    this.request = request;
    Set<String> names = new LinkedHashSet<>(table.schema().trimmedPrimaryKeys());
    keyCount = names.size();
    request.names().forEach(name -> names.add(fields.get(name).name()));
    if (names.isEmpty()) {
      names.add(table.rowType().getFieldNames().get(0));
    }
    projection = table.rowType().project(new ArrayList<>(names));
    for (int i = 0; i < request.names().size(); i++) {
      DataField field = fields.get(request.names().get(i));
      values.add(
          new PaimonValue(
              field,
              projection.getFieldIndex(field.name()),
              request.types().get(i),
              request.zone()));
    }
  }

  Split of(DataSplit part, long weight) {
    return Split.reading(
        part.rowCount(),
        consumer -> {
          Output output = new Output(consumer);
          try (Cursor rows = new Cursor(part)) {
            for (; rows.row != null; rows.advance()) {
              output.add(rows.row, weight);
            }
          }
          output.flush();
        });
  }

  /** What turns some parts of one bucket into others. */
  List<Split> difference(List<DataSplit> removed, List<DataSplit> added) {
    if (keyCount == 0 || removed.isEmpty() || added.isEmpty()) {
      return NettedSplit.of(
          request.types(),
          removed.stream().map(part -> of(part, -1)).collect(Collectors.toList()),
          added.stream().map(part -> of(part, 1)).collect(Collectors.toList()));
    }
    DataSplit before = inKeyOrder(removed);
    DataSplit after = inKeyOrder(added);
    // Most files stay, and are only merged with a new one.
    Set<DataFileMeta> fresh = new HashSet<>(after.dataFiles());
    before.dataFiles().forEach(fresh::remove);
    return List.of(
        Split.reading(
            fresh.stream().mapToLong(DataFileMeta::rowCount).sum() + 1,
            consumer -> compare(before, after, new Output(consumer))));
  }

  /** Paimon merges the files of a split that it may not read as they are. */
  private static DataSplit inKeyOrder(List<DataSplit> parts) {
    List<DataFileMeta> files = new ArrayList<>();
    List<DeletionFile> deletions = new ArrayList<>();
    for (DataSplit part : parts) {
      files.addAll(part.dataFiles());
      deletions.addAll(
          part.deletionFiles().orElse(Collections.nCopies(part.dataFiles().size(), null)));
    }
    DataSplit first = parts.get(0);
    return DataSplit.builder()
        .withSnapshot(first.snapshotId())
        .withPartition(first.partition())
        .withBucket(first.bucket())
        .withBucketPath(first.bucketPath())
        .withDataFiles(files)
        .withDataDeletionFiles(deletions)
        .rawConvertible(false)
        .build();
  }

  private void compare(DataSplit before, DataSplit after, Output output) {
    RecordComparator keys =
        CodeGenUtils.newRecordComparator(projection.getFieldTypes().subList(0, keyCount));
    InternalRowSerializer oldForm = new InternalRowSerializer(projection);
    InternalRowSerializer newForm = new InternalRowSerializer(projection);
    try (Cursor old = new Cursor(before);
        Cursor now = new Cursor(after)) {
      while (old.row != null || now.row != null) {
        int order = old.row == null ? 1 : now.row == null ? -1 : keys.compare(old.row, now.row);
        boolean differs =
            order != 0 || !oldForm.toBinaryRow(old.row).equals(newForm.toBinaryRow(now.row));
        if (order <= 0) {
          output.add(old.row, differs ? -1 : 0);
          old.advance();
        }
        if (order >= 0) {
          output.add(now.row, differs ? 1 : 0);
          now.advance();
        }
      }
    }
    output.flush();
  }

  private final class Cursor implements AutoCloseable {
    private final RecordReaderIterator<InternalRow> rows;

    /** Null at the end. Paimon reuses it. */
    private InternalRow row;

    Cursor(DataSplit part) {
      try {
        rows =
            new RecordReaderIterator<>(
                table.newReadBuilder().withReadType(projection).newRead().createReader(part));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      advance();
    }

    void advance() {
      row = rows.hasNext() ? rows.next() : null;
    }

    @Override
    public void close() {
      org.apache.paimon.utils.IOUtils.closeQuietly(rows);
    }
  }

  private final class Output {
    private final Consumer<Batch> consumer;
    private BatchBuilder rows = new BatchBuilder(request.types(), Batch.TARGET_ROWS);

    Output(Consumer<Batch> consumer) {
      this.consumer = consumer;
    }

    void add(InternalRow row, long weight) {
      if (weight == 0) {
        return;
      }
      for (int column = 0; column < values.size(); column++) {
        values.get(column).copy(row, rows.column(column));
      }
      rows.endRow(weight);
      if (rows.size() == Batch.TARGET_ROWS) {
        flush();
      }
    }

    void flush() {
      rows.build().forEachSlice(consumer);
      rows = new BatchBuilder(request.types(), Batch.TARGET_ROWS);
    }
  }
}
