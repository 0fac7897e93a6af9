package dev.freshet.storage.rocks;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.file.Path;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** Turns the failures of RocksDB and of the disk into errors that name the store. */
final class Failures {
  private Failures() {}

  static FreshetException of(Path folder, Exception cause) {
    if (cause instanceof RocksDBException
        && hasCode((RocksDBException) cause, Status.Code.Corruption)) {
      return new FreshetException(
          SqlState.DATA_CORRUPTED,
          "the state in " + folder + " is damaged: " + cause.getMessage(),
          cause);
    }
    return new FreshetException(
        SqlState.IO_ERROR, "cannot use the state in " + folder + ": " + cause, cause);
  }

  static boolean hasCode(RocksDBException failure, Status.Code code) {
    return failure.getStatus() != null && failure.getStatus().getCode() == code;
  }
}
