package dev.freshet.storage.write;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.sort.RowSorter;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Where the new files of one table go. */
public interface FileTarget {
  /** The table without the new files. */
  Table table();

  FileTableReader reader();

  /** A sorter for these columns followed by those; the target closes it. */
  RowSorter newSorter(List<SqlType> leadingTypes, List<SqlType> types);

  /** A new data file, whose life the target manages. */
  OpenFile newDataFile();

  /** A new delete file, whose life the target manages. */
  OpenFile newDeleteFile();

  /** The path that a delete file stores for a data file. */
  String storedPath(long fileId);

  /** Hands over a finished file, which is to become part of the table. */
  void add(DataFile file);

  void add(DeleteFile file, Map<Long, RoaringBitmap> positions);
}
