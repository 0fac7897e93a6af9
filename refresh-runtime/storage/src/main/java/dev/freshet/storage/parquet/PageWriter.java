package dev.freshet.storage.parquet;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Compresses pages and puts them, each with its header, into the bytes of a column chunk. */
final class PageWriter {
  private final SnappyCompressor compressor = new SnappyCompressor();
  private final ByteSink body = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final ByteSink chunk = new ByteSink();
  private long uncompressedBytes;

  /** Takes the contents of the next page. */
  ByteSink body() {
    return body;
  }

  void endDictionaryPage(int entryCount) throws IOException {
    endPage(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(entryCount, Encoding.PLAIN_DICTIONARY)));
  }

  void endDataPage(int rowCount, Encoding encoding) throws IOException {
    endPage(
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(rowCount, encoding, Encoding.RLE, Encoding.RLE)));
  }

  private void endPage(PageHeader header) throws IOException {
    int maxLength = compressor.maxCompressedLength(body.size());
    byte[] output = compressed.reserve(maxLength).array();
    int length = compressor.compress(body.array(), 0, body.size(), output, 0, maxLength);
    CRC32 checksum = new CRC32();
    checksum.update(output, 0, length);
    header
        .setUncompressed_page_size(body.size())
        .setCompressed_page_size(length)
        .setCrc((int) checksum.getValue());
    int headerStart = chunk.size();
    Util.writePageHeader(header, chunk);
    uncompressedBytes += chunk.size() - headerStart + body.size();
    chunk.write(output, 0, length);
    body.clear();
  }

  int chunkBytes() {
    return chunk.size();
  }

  long uncompressedChunkBytes() {
    return uncompressedBytes;
  }

  void endChunk(FileChannel file) throws IOException {
    chunk.drainTo(file);
    uncompressedBytes = 0;
  }
}
