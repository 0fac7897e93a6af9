package dev.freshet.storage.write;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.Locator;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.sort.RowSorter;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** What a write needs of its transaction, for one table. */
public interface WriteTarget {
  /** The table before this write. */
  Table table();

  FileTableReader reader();

  /**
   * The table's locator, which has the rows of {@link #table} and of the files added since. The
   * first call may have to build it.
   */
  Locator locator();

  /** Whether added rows must go to the locator, which otherwise catches up when next needed. */
  boolean keepsLocatorCurrent();

  /** A sorter for these columns followed by those; the transaction closes it. */
  RowSorter newSorter(List<SqlType> leadingTypes, List<SqlType> types);

  /** A new data file, whose life the transaction manages. */
  OpenFile newDataFile();

  /** A new delete file, whose life the transaction manages. */
  OpenFile newDeleteFile();

  /** The path that a delete file stores for a data file. */
  String storedPath(long fileId);

  /** Makes finished files part of the table, once the write has finished. */
  void add(DataFile file);

  void add(DeleteFile file, Map<Long, RoaringBitmap> positions);
}
