package dev.freshet.connector.iceberg;

import dev.freshet.connector.parquet.ParquetScan;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.Request;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.roaringbitmap.RoaringBitmap;

/** Reads a request's columns from data files, with their position and equality deletes applied. */
final class DataFiles {
  private final Table table;
  private final MountedFiles files;
  private final List<NestedField> fields;
  private final Request request;
  private final Map<String, Map<String, RoaringBitmap>> positionsByDeleteFile =
      new ConcurrentHashMap<>();
  private final Map<String, Set<ByteBuffer>> keysByDeleteFile = new ConcurrentHashMap<>();

  DataFiles(Table table, MountedFiles files, List<NestedField> fields, Request request) {
    this.table = table;
    this.files = files;
    this.fields = fields;
    this.request = request;
  }

  /** What turns one state of a file into another. Null stands for its not being in the table. */
  Split difference(FileScanTask before, FileScanTask after) {
    FileScanTask task = after == null ? before : after;
    long rows = task.file().recordCount();
    long deleted = task.deletes().stream().mapToLong(DeleteFile::recordCount).sum();
    return Split.reading(
        before == null || after == null ? rows : Math.min(rows, deleted),
        consumer -> {
          RoaringBitmap had = liveRows(before);
          RoaringBitmap has = liveRows(after);
          RoaringBitmap differing = RoaringBitmap.xor(had, has);
          if (!differing.isEmpty()) {
            read(
                task.file(),
                fields,
                request.types(),
                (batch, first) -> {
                  emit(batch, first, differing, has, consumer);
                });
          }
        });
  }

  private static void emit(
      Batch batch,
      long first,
      RoaringBitmap differing,
      RoaringBitmap live,
      Consumer<Batch> consumer) {
    long end = first + batch.size();
    if (differing.contains(first, end) && live.contains(first, end)) {
      consumer.accept(batch);
    } else if (differing.intersects(first, end)) {
      long[] weights = new long[batch.size()];
      Arrays.setAll(weights, row -> live.contains((int) first + row) ? 1 : -1);
      consumer.accept(
          batch.withWeights(weights).filter(row -> differing.contains((int) first + row)));
    }
  }

  private RoaringBitmap liveRows(FileScanTask task) {
    RoaringBitmap live = new RoaringBitmap();
    if (task == null) {
      return live;
    }
    live.add(0L, task.file().recordCount());
    Map<List<Integer>, List<Set<ByteBuffer>>> keysByFields = new HashMap<>();
    for (DeleteFile deletes : task.deletes()) {
      String path = deletes.path().toString();
      if (deletes.content() == FileContent.POSITION_DELETES) {
        live.andNot(
            positionsByDeleteFile
                .computeIfAbsent(path, any -> readPositions(deletes))
                .getOrDefault(task.file().path().toString(), new RoaringBitmap()));
      } else {
        keysByFields
            .computeIfAbsent(deletes.equalityFieldIds(), any -> new ArrayList<>())
            .add(keysByDeleteFile.computeIfAbsent(path, any -> readDeletedKeys(deletes)));
      }
    }
    keysByFields.forEach(
        (fieldIds, deleted) ->
            readKeys(
                task.file(),
                fieldIds,
                (key, position) -> {
                  if (deleted.stream().anyMatch(keys -> keys.contains(key))) {
                    live.remove((int) position);
                  }
                }));
    return live;
  }

  private Map<String, RoaringBitmap> readPositions(DeleteFile deletes) {
    Map<String, RoaringBitmap> byDataFile = new HashMap<>();
    read(
        deletes,
        List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS),
        List.of(SqlType.TEXT, SqlType.BIGINT),
        (batch, first) -> {
          for (int row = 0; row < batch.size(); row++) {
            byDataFile
                .computeIfAbsent(
                    ((BytesVector) batch.column(0)).string(row), any -> new RoaringBitmap())
                .add((int) ((FixedVector) batch.column(1)).value(row));
          }
        });
    return byDataFile;
  }

  private Set<ByteBuffer> readDeletedKeys(DeleteFile deletes) {
    Set<ByteBuffer> keys = new HashSet<>();
    readKeys(deletes, deletes.equalityFieldIds(), (key, position) -> keys.add(key));
    return keys;
  }

  private void readKeys(
      ContentFile<?> file, List<Integer> fieldIds, ObjLongConsumer<ByteBuffer> consumer) {
    List<NestedField> keyFields =
        fieldIds.stream().map(this::keyField).collect(Collectors.toList());
    List<SqlType> types =
        keyFields.stream().map(field -> keyType(field.type())).collect(Collectors.toList());
    KeyCodec codec = new KeyCodec(types);
    read(
        file,
        keyFields,
        types,
        (batch, first) -> {
          BytesVector keys = codec.encode(batch);
          for (int row = 0; row < batch.size(); row++) {
            consumer.accept(ByteBuffer.wrap(keys.bytes(row)), first + row);
          }
        });
  }

  private NestedField keyField(int id) {
    return Optional.ofNullable(table.schema().asStruct().field(id))
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "it has equality deletes on a nested or dropped field: compact it"));
  }

  /** Any type will do in which equal values, and only those, come out equal. */
  private static SqlType keyType(Type type) {
    switch (type.typeId()) {
      case INTEGER:
      case LONG:
        return SqlType.BIGINT;
      case BINARY:
      case FIXED:
      case UUID:
        return SqlType.BYTEA;
      default:
        return SqlType.TEXT;
    }
  }

  private void read(
      ContentFile<?> file,
      List<NestedField> wanted,
      List<SqlType> types,
      ObjLongConsumer<Batch> consumer) {
    try {
      if (file.format() != FileFormat.PARQUET) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED, "Iceberg's files can be read only if they are Parquet");
      }
      List<String> names = wanted.stream().map(NestedField::name).collect(Collectors.toList());
      new ParquetScan(names, types, request.zone())
          .read(files.pathOf(file.path()), new FieldMatcher(table, file, wanted), consumer);
    } catch (FreshetException e) {
      throw e.in(file.path().toString());
    }
  }
}
