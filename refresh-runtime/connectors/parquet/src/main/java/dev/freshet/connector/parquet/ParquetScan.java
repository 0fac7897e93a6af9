package dev.freshet.connector.parquet;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Reads some fields of a file as given SQL types. A plain field is copied a column at a time. Any
 * other goes by way of its text, as in a SyncJob.
 */
public final class ParquetScan {
  private final List<String> names;
  private final List<SqlType> types;
  private final ZoneId zone;

  /** Says where each wanted column's values come from in one file. */
  public interface Matcher {
    /** The position of its field among the file's, if it has one. */
    OptionalInt fieldOf(int column, List<String> fieldNames, List<Integer> fieldIds);

    /** The text of the value that it has in every row if it has no field. May be null. */
    String constantOf(int column);
  }

  public ParquetScan(List<String> names, List<SqlType> types, ZoneId zone) {
    this.names = names;
    this.types = types;
    this.zone = zone;
  }

  /** Hands over each batch in order, with the file position of its first row. */
  public void read(Path path, Matcher matcher, ObjLongConsumer<Batch> consumer) {
    try (ParquetFileReader file = ParquetFormat.open(path)) {
      Layout layout = new Layout(file.getFileMetaData().getSchema(), matcher);
      file.setRequestedSchema(layout.projection(any -> true));
      long position = 0;
      for (BlockMetaData block : List.copyOf(file.getRowGroups())) {
        if (block.getRowCount() == 0) {
          file.skipNextRowGroup();
          continue;
        }
        RowGroup rows = ParquetFormat.decoding(() -> new RowGroup(layout, file));
        for (long left = block.getRowCount(); left > 0; ) {
          int count = (int) Math.min(left, Batch.TARGET_ROWS);
          consumer.accept(rows.next(position, count), position);
          position += count;
          left -= count;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The wanted columns in one file. */
  private final class Layout {
    /** Null for a column that the file lacks. */
    final Type[] fields = new Type[names.size()];

    /** Null for one that is not plain. */
    final PlainCopier[] copiers = new PlainCopier[names.size()];

    final Matcher matcher;

    Layout(MessageType schema, Matcher matcher) {
      this.matcher = matcher;
      List<String> fieldNames = new ArrayList<>();
      List<Integer> fieldIds = new ArrayList<>();
      for (Type field : schema.getFields()) {
        fieldNames.add(field.getName());
        fieldIds.add(field.getId() == null ? -1 : field.getId().intValue());
      }
      for (int column = 0; column < fields.length; column++) {
        OptionalInt field = matcher.fieldOf(column, fieldNames, fieldIds);
        if (field.isPresent()) {
          fields[column] = schema.getType(field.getAsInt());
          if (Collections.frequency(Arrays.asList(fields), fields[column]) > 1) {
            throw new FreshetException(
                SqlState.AMBIGUOUS_COLUMN,
                "two columns stand for field " + fields[column].getName());
          }
          copiers[column] = PlainCopier.of(fields[column], types.get(column), zone).orElse(null);
        }
      }
    }

    MessageType projection(IntPredicate columns) {
      return new MessageType(
          "wanted",
          IntStream.range(0, fields.length)
              .filter(column -> fields[column] != null && columns.test(column))
              .mapToObj(column -> fields[column])
              .collect(Collectors.toList()));
    }
  }

  private final class RowGroup {
    private final Layout layout;
    private final ColumnReader[] plain = new ColumnReader[names.size()];
    private final MessageType others;
    private final RecordReader<Group> records;
    private final ParquetRows spelling;

    RowGroup(Layout layout, ParquetFileReader file) throws IOException {
      this.layout = layout;
      PageReadStore pages = file.readNextRowGroup();
      MessageType flat = layout.projection(column -> layout.copiers[column] != null);
      ColumnReadStore columns =
          new ColumnReadStoreImpl(
              pages,
              new GroupRecordConverter(flat).getRootConverter(),
              flat,
              file.getFileMetaData().getCreatedBy());
      for (int column = 0; column < plain.length; column++) {
        if (layout.copiers[column] != null) {
          String[] path = {layout.fields[column].getName()};
          plain[column] = columns.getColumnReader(flat.getColumnDescription(path));
        }
      }
      others = layout.projection(column -> layout.copiers[column] == null);
      spelling = new ParquetRows(others);
      records = others.getFieldCount() == 0 ? null : ParquetFormat.recordsOf(others, pages);
    }

    Batch next(long position, int count) {
      List<Group> groups = new ArrayList<>();
      while (records != null && groups.size() < count) {
        groups.add(ParquetFormat.decoding(records::read));
      }
      Vector[] vectors = new Vector[plain.length];
      for (int column = 0; column < vectors.length; column++) {
        VectorBuilder values = VectorBuilder.of(types.get(column), count);
        try {
          fill(column, count, groups, values);
        } catch (ParquetRuntimeException e) {
          throw new FreshetException(
              SqlState.BAD_FILE_FORMAT, "cannot read it as Parquet: " + e.getMessage(), e);
        } catch (FreshetException e) {
          throw e.in("row " + (position + values.size() + 1) + ", column " + names.get(column));
        }
        vectors[column] =
            layout.fields[column] == null
                ? values.build().gather(new int[count], count)
                : values.build();
      }
      return Batch.of(count, vectors);
    }

    private void fill(int column, int count, List<Group> groups, VectorBuilder values) {
      TextForm form = TextForm.of(types.get(column), zone);
      if (plain[column] != null) {
        layout.copiers[column].copy(plain[column], count, values);
      } else if (layout.fields[column] == null) {
        form.parseOrNull(layout.matcher.constantOf(column), values);
      } else {
        int field = others.getFieldIndex(layout.fields[column].getName());
        groups.forEach(group -> form.parseOrNull(spelling.textOf(group, field), values));
      }
    }
  }
}
