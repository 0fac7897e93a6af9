package dev.freshet.storage.transaction;

import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.PendingFiles;
import dev.freshet.storage.parquet.WrittenFile;
import java.util.HashMap;
import java.util.Map;

/**
 * The files that one transaction has written, and what Iceberg needs to know of the Parquet ones.
 */
final class NewFiles {
  final PendingFiles pending;
  final Map<Long, WrittenFile> written = new HashMap<>();

  NewFiles(Layout layout) {
    pending = new PendingFiles(layout);
  }

  long writtenBytes() {
    return written.values().stream().mapToLong(WrittenFile::sizeBytes).sum();
  }
}
