package dev.freshet.storage.parquet;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Steps through the pages of one column chunk. Each header is followed by a read or a skip. */
final class PageReader {
  private final SnappyDecompressor decompressor = new SnappyDecompressor();
  private final FileRange chunk;
  private final boolean pagesOutliveReads;
  private byte[] compressed = new byte[0];
  private byte[] body = new byte[0];

  PageReader(FileChannel file, ColumnMetaData metadata) throws IOException {
    if (metadata.getCodec() != CompressionCodec.SNAPPY) {
      throw new IOException("compression " + metadata.getCodec() + " is not supported");
    }
    long start =
        metadata.getDictionary_page_offset() > 0
            ? metadata.getDictionary_page_offset()
            : metadata.getData_page_offset();
    chunk = new FileRange(file, start, metadata.getTotal_compressed_size());
    pagesOutliveReads = metadata.getType() == Type.BYTE_ARRAY;
  }

  PageHeader nextHeader() throws IOException {
    PageHeader header = Util.readPageHeader(chunk);
    int length = header.getCompressed_page_size();
    if (length < 0 || length > chunk.remaining()) {
      throw new IOException("a page runs past the end of its column");
    }
    return header;
  }

  void skipBody(PageHeader header) {
    chunk.advance(header.getCompressed_page_size());
  }

  /** The page's contents. Those of a byte-string column may be kept; others' are overwritten. */
  ByteBuffer readBody(PageHeader header) throws IOException {
    int length = header.getCompressed_page_size();
    if (compressed.length < length) {
      compressed = new byte[length + length / 8];
    }
    chunk.readFully(compressed, length);
    CRC32 checksum = new CRC32();
    checksum.update(compressed, 0, length);
    int size = header.getUncompressed_page_size();
    if ((header.isSetCrc() && header.getCrc() != (int) checksum.getValue())
        || size != SnappyDecompressor.getUncompressedLength(compressed, 0)) {
      throw new IOException("a page fails its checksum");
    }
    if (pagesOutliveReads || body.length < size + HybridEncoding.PADDING_BYTES) {
      body = new byte[size + HybridEncoding.PADDING_BYTES];
    }
    decompressor.decompress(compressed, 0, length, body, 0, size);
    return ByteBuffer.wrap(body, 0, size + HybridEncoding.PADDING_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
