package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.sync.write.Target;
import java.io.IOException;
import java.io.InputStream;

/** Reads the files of one format. Parquet's is found as a service, when a job needs it. */
public interface FileFormat {
  /**
   * Gives a target the records after a position, and returns the new one.
   *
   * @param content the file from its start, unpacked
   */
  CsvPosition load(FileRead file, InputStream content, Target target) throws IOException;

  /** Whether a file's first part can be read without the rest. */
  default boolean readsParts() {
    return true;
  }
}
