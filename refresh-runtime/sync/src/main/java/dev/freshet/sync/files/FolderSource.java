package dev.freshet.sync.files;

import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.source.Delivery;
import dev.freshet.sync.source.Source;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Loads the files at a path in name order. A file that is held back holds back those after it. */
public final class FolderSource implements Source {
  /** A failure may have a cause outside the file, so even an unchanged one is tried again. */
  private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

  private final SourceFolder folder;
  private final CsvFormat format;
  private final Duration quietPeriod;
  private final Map<String, Visit> visits = new HashMap<>();

  /**
   * A source that has looked at no file yet.
   *
   * @param resolver gives the real path of a path that the job may read, and refuses any other
   * @param quietPeriod how long a file must stay unchanged to count as complete
   */
  public FolderSource(
      String path, Function<String, Path> resolver, ZoneId zone, Duration quietPeriod) {
    this.folder = new SourceFolder(path, resolver);
    this.format = new CsvFormat(zone);
    this.quietPeriod = quietPeriod;
  }

  @Override
  public boolean poll(Committer committer) {
    List<SourceFile> files;
    try {
      files = folder.list();
    } catch (IOException e) {
      throw failure(e).in(folder.path());
    }
    visits.keySet().retainAll(files.stream().map(SourceFile::name).collect(Collectors.toSet()));
    for (SourceFile file : files) {
      Visit visit = visits.get(file.name());
      if (visit == null || !visit.file.looksLike(file)) {
        visit = new Visit(file);
        visits.put(file.name(), visit);
      }
      if (!visit.whole && !visit.load(committer)) {
        return false;
      }
    }
    return true;
  }

  private static FreshetException failure(IOException cause) {
    return cause instanceof NoSuchFileException
        ? new FreshetException(
            SqlState.SERIALIZATION_FAILURE, "a file went away while it was read", cause)
        : new FreshetException(SqlState.IO_ERROR, "cannot read: " + cause, cause);
  }

  /** What came of one state of a file, so that a poll rereads only the files that changed. */
  private final class Visit {
    private final SourceFile file;
    private final Instant firstSeen = Instant.now();
    private Instant triedAt;
    private InputEnd triedAs;
    private FreshetException failure;
    private boolean whole;

    Visit(SourceFile file) {
      this.file = file;
    }

    boolean load(Committer committer) {
      InputEnd end = end();
      if (end != triedAs || Instant.now().isAfter(triedAt.plus(RETRY_AFTER))) {
        try {
          whole = committer.commit(delivery -> deliver(delivery, end));
          failure = null;
        } catch (FreshetException e) {
          if (e.state() == SqlState.SERIALIZATION_FAILURE) {
            throw e.in(folder.placeOf(file));
          }
          failure = e.in(folder.placeOf(file));
        }
        triedAt = Instant.now();
        triedAs = end;
      }
      if (failure != null) {
        throw failure;
      }
      return whole;
    }

    private InputEnd end() {
      Instant quietSince = Collections.min(List.of(file.modified(), firstSeen));
      boolean quiet = quietPeriod.isZero() || Instant.now().isAfter(quietSince.plus(quietPeriod));
      return quiet || file.isInConfigMapVolume() ? InputEnd.FINAL : InputEnd.GROWING;
    }

    private boolean deliver(Delivery delivery, InputEnd end) {
      try {
        SourceFile now = file.lookAgain();
        InputEnd endNow = now.looksLike(file) || quietPeriod.isZero() ? end : InputEnd.GROWING;
        return new FileLoad(now, endNow, folder.path(), format).deliverTo(delivery);
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }
}
