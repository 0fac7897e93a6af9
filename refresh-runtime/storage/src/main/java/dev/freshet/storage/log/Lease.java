package dev.freshet.storage.log;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Protects the files of one version and all later ones, and the holder's own new files. It is an
 * empty file, whose modification time is its last renewal. Once it has lapsed, it stays so.
 */
public final class Lease implements AutoCloseable {
  public static final Duration DURATION = Duration.ofMinutes(5);

  private final String id = Ids.nextText();
  private final Path file;
  private final Clock clock;
  private final Consumer<Lease> onClose;

  Lease(Layout layout, long version, Clock clock, Consumer<Lease> onClose) {
    this.clock = clock;
    this.onClose = onClose;
    file = layout.leases().resolve(version + "-" + clock.millis() + "-" + id);
    try {
      SharedFiles.write(file, new byte[0]);
      touch();
    } catch (IOException e) {
      SharedFiles.discard(file);
      throw SharedFiles.failure("create", file, e);
    }
  }

  /** Also the id of the holder's commit. */
  public String id() {
    return id;
  }

  void renew() throws IOException {
    if (isHeld()) {
      touch();
    }
  }

  /** Throws a conflict if the lease has lapsed, for then its files may be gone. */
  void check() {
    try {
      if (!isHeld()) {
        throw lapsed();
      }
    } catch (IOException e) {
      throw SharedFiles.failure("read", file, e);
    }
  }

  public static FreshetException lapsed() {
    return new FreshetException(
        SqlState.SERIALIZATION_FAILURE,
        "could not commit: the transaction's lease expired while its process was paused");
  }

  private boolean isHeld() throws IOException {
    return isFresh(file, clock);
  }

  /** Whether a file exists, and was modified within the length of a lease. */
  static boolean isFresh(Path file, Clock clock) throws IOException {
    try {
      return Files.getLastModifiedTime(file).toInstant().plus(DURATION).isAfter(clock.instant());
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private void touch() throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(clock.instant()));
  }

  @Override
  public void close() {
    onClose.accept(this);
    SharedFiles.discard(file);
  }
}
