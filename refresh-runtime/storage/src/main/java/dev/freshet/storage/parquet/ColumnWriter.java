package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Writes one column of a file, a chunk for each row group. */
final class ColumnWriter {
  /** The same in every column, so that one page of each makes a batch without any copying. */
  private static final int PAGE_ROWS = Batch.TARGET_ROWS;

  private final SqlType type;
  private final SchemaElement element;
  private final List<String> path;
  private final ColumnStatistics statistics;

  ColumnWriter(StoredColumn column, FieldRepetitionType repetition, List<String> path) {
    this.type = column.type();
    this.element = StoredTypes.parquetElement(column.leaf()).setRepetition_type(repetition);
    this.path = path;
    this.statistics = new ColumnStatistics(column.leaf(), element);
  }

  SchemaElement element() {
    return element;
  }

  ColumnStatistics statistics() {
    return statistics;
  }

  /** Appends the rows to the file as one chunk. */
  ColumnChunk writeChunk(Vector rows, PageWriter pages, FileChannel file) throws IOException {
    long start = file.position();
    FlatArrays lists = type.isArray() ? new ArrayCodec(type).flatten(rows) : null;
    Vector values = withoutNulls(lists == null ? rows : lists.elements());
    Dictionary dictionary =
        element.getType() == Type.BOOLEAN ? null : Dictionary.of(values).orElse(null);
    Vector distinct = dictionary == null ? values : dictionary.entries();
    Encoding encoding = dictionary == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;
    ColumnMetaData metadata = new ColumnMetaData();
    if (dictionary != null) {
      metadata.setDictionary_page_offset(start);
      PlainEncoder.encode(element, distinct, 0, distinct.size(), pages.body());
      pages.endDictionaryPage(distinct.size());
    }
    metadata.setData_page_offset(start + pages.chunkBytes());
    int firstValue = 0;
    int chunkEntries = 0;
    for (int from = 0; from < rows.size(); from += PAGE_ROWS) {
      int to = Math.min(rows.size(), from + PAGE_ROWS);
      int entries = to - from;
      int endValue = firstValue;
      if (lists == null) {
        endValue += writePresence(rows, from, to, pages.body());
      } else {
        ListLevels levels = ListLevels.of(lists, from, to);
        levels.write(pages.body());
        entries = levels.entries();
        endValue += levels.values();
      }
      if (dictionary == null) {
        PlainEncoder.encode(element, values, firstValue, endValue, pages.body());
      } else {
        dictionary.encodeIndexes(firstValue, endValue, pages.body());
      }
      pages.endDataPage(entries, encoding);
      chunkEntries += entries;
      firstValue = endValue;
    }
    metadata
        .setType(element.getType())
        .setPath_in_schema(path)
        .setEncodings(List.of(encoding, Encoding.RLE))
        .setCodec(CompressionCodec.SNAPPY)
        .setNum_values(chunkEntries)
        .setTotal_uncompressed_size(pages.uncompressedChunkBytes())
        .setTotal_compressed_size(pages.chunkBytes())
        .setStatistics(statistics.addChunk(chunkEntries, values, distinct));
    statistics.addBytes(pages.chunkBytes());
    pages.endChunk(file);
    return new ColumnChunk(start).setMeta_data(metadata);
  }

  /** Writes a page's definition levels, and returns how many of its rows are not null. */
  private int writePresence(Vector rows, int from, int to, ByteSink page) {
    int present = to - from;
    if (element.getRepetition_type() == FieldRepetitionType.REQUIRED) {
      return present;
    }
    page.reserve(Integer.BYTES).putInt(0);
    if (rows.nulls() == null) {
      HybridEncoding.encodeRepeated(1, present, 1, page);
    } else {
      int[] levels = new int[to - from];
      for (int row = from; row < to; row++) {
        levels[row - from] = rows.isNull(row) ? 0 : 1;
        present -= 1 - levels[row - from];
      }
      HybridEncoding.encode(levels, 0, levels.length, 1, page);
    }
    page.putIntAt(0, page.size() - Integer.BYTES);
    return present;
  }

  private static Vector withoutNulls(Vector rows) {
    if (rows.nulls() == null) {
      return rows;
    }
    int[] present = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      present[count] = row;
      count += rows.isNull(row) ? 0 : 1;
    }
    return rows.gather(present, count);
  }
}
