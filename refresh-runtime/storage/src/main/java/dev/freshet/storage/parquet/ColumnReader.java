package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;

/** Decodes one column chunk, front to back, leaving out the pages that nobody asks for. */
final class ColumnReader {
  private final SqlType type;
  private final SchemaElement element;
  private final PageReader pages;
  private final long chunkEntries;
  private Vector dictionary;
  private int[] indexes = new int[0];
  private Vector page;
  private int pageStart;
  private int pageEnd;

  ColumnReader(FileChannel file, SqlType type, SchemaElement element, ColumnMetaData metadata)
      throws IOException {
    this.type = type;
    this.element = element;
    this.pages = new PageReader(file, metadata);
    this.chunkEntries = metadata.getNum_values();
  }

  /** Moves forward to the page that holds a row of the chunk, and returns where that page ends. */
  int advanceTo(int row) throws IOException {
    while (pageEnd <= row) {
      PageHeader header = pages.nextHeader();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        ByteBuffer body = pages.readBody(header);
        int entryCount = rowCount(header.getDictionary_page_header().getNum_values());
        dictionary = PlainDecoder.decode(element, body, entryCount);
      } else if (header.getType() == PageType.DATA_PAGE && type.isArray()) {
        advanceOverLists(header.getData_page_header(), pages.readBody(header), row);
      } else if (header.getType() == PageType.DATA_PAGE) {
        pageStart = pageEnd;
        pageEnd += rowCount(header.getData_page_header().getNum_values());
        if (pageEnd <= row) {
          pages.skipBody(header);
        } else {
          page = decode(header.getData_page_header(), pages.readBody(header));
        }
      } else {
        throw new IOException("pages of type " + header.getType() + " are not supported");
      }
    }
    return pageEnd;
  }

  /** Only its levels tell how many rows a page of lists has. */
  private void advanceOverLists(DataPageHeader header, ByteBuffer body, int row)
      throws IOException {
    ListLevels levels = ListLevels.read(body, rowCount(header.getNum_values()));
    pageStart = pageEnd;
    pageEnd += levels.lists();
    if (pageEnd > row) {
      indexes = new int[levels.values()];
      Vector values = readValues(header.getEncoding(), body, indexes.length);
      page = new ArrayCodec(type).assemble(levels.gather(spread(values, levels.nullElements())));
    }
  }

  /** A range of the chunk's rows, all in the current page. */
  Vector rows(int from, int to) {
    return Batch.of(page.size(), page).slice(from - pageStart, to - pageStart).column(0);
  }

  /** Copies one of the chunk's rows, at or after the last one read. */
  void copyRow(int row, VectorBuilder target) throws IOException {
    advanceTo(row);
    target.append(page, row - pageStart);
  }

  private int rowCount(int claimed) throws IOException {
    if (claimed < 0 || claimed > chunkEntries - pageEnd) {
      throw new IOException("a page has more rows than its column");
    }
    return claimed;
  }

  private Vector decode(DataPageHeader header, ByteBuffer body) throws IOException {
    int rows = header.getNum_values();
    if (indexes.length < rows) {
      indexes = new int[rows];
    }
    boolean[] nulls = readNulls(body, rows);
    int present = rows;
    for (int row = 0; nulls != null && row < rows; row++) {
      present -= nulls[row] ? 1 : 0;
    }
    Vector values = readValues(header.getEncoding(), body, present);
    return present == rows ? values : spread(values, nulls);
  }

  private boolean[] readNulls(ByteBuffer body, int rows) {
    if (element.getRepetition_type() == FieldRepetitionType.REQUIRED) {
      return null;
    }
    int valuesStart = body.getInt() + Integer.BYTES;
    boolean[] nulls = null;
    if (!HybridEncoding.isRunOfOnes(body, rows)) {
      HybridEncoding.decode(body, 1, indexes, rows);
      nulls = new boolean[rows];
      for (int row = 0; row < rows; row++) {
        nulls[row] = indexes[row] == 0;
      }
    }
    body.position(valuesStart);
    return nulls;
  }

  private Vector readValues(Encoding encoding, ByteBuffer body, int count) throws IOException {
    if (encoding == Encoding.PLAIN || count == 0) {
      return PlainDecoder.decode(element, body, count);
    }
    if (encoding != Encoding.PLAIN_DICTIONARY && encoding != Encoding.RLE_DICTIONARY) {
      throw new IOException("encoding " + encoding + " is not supported");
    }
    HybridEncoding.decode(body, body.get(), indexes, count);
    return dictionary.gather(indexes, count);
  }

  /** Puts the values in the rows that are not null. */
  private static Vector spread(Vector values, boolean[] nulls) {
    int rows = nulls.length;
    if (values instanceof FixedVector) {
      FixedVector fixed = (FixedVector) values;
      long[] highs = fixed.highs() == null ? null : spread(fixed.highs(), nulls);
      return new FixedVector(rows, spread(fixed.values(), nulls), highs, nulls);
    }
    BytesVector bytes = (BytesVector) values;
    int[] starts = new int[rows];
    int[] ends = new int[rows];
    for (int row = 0, next = 0; row < rows; row++) {
      if (!nulls[row]) {
        starts[row] = bytes.start(next);
        ends[row] = bytes.end(next++);
      }
    }
    return new BytesVector(rows, bytes.data(), starts, ends, nulls);
  }

  private static long[] spread(long[] words, boolean[] nulls) {
    long[] spread = new long[nulls.length];
    for (int row = 0, next = 0; row < nulls.length; row++) {
      spread[row] = nulls[row] ? 0 : words[next++];
    }
    return spread;
  }
}
