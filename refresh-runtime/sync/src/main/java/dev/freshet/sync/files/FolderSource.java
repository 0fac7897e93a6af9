package dev.freshet.sync.files;

import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.format.RecordDecoder;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.RecordFormat;
import dev.freshet.sync.spec.SourceSpec;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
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
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Loads the files at a path in name order. A file that is held back holds back those after it. */
public final class FolderSource implements Source {
  /** How long a file must stay unchanged before a last line without a line break is believed. */
  public static final Duration QUIET_PERIOD = Duration.ofSeconds(30);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
  /** A failure may have a cause outside the file, so even an unchanged one is tried again. */
  private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

  private final SourceFolder folder;
  private final FileFormat format;
  private final SourceContext.Mode mode;
  private final Map<String, Visit> visits = new HashMap<>();
  private boolean hasLookedForResnapshot;

  /**
   * A source that has looked at no file yet.
   *
   * @param resolver gives the real path of a path that the job may read, and refuses any other
   */
  public FolderSource(SourceContext context, Function<String, Path> resolver) {
    SourceSpec spec = context.spec().source();
    this.folder = new SourceFolder(spec.address(), spec.format(), resolver);
    this.format = formatOf(spec.format(), context.zones().source());
    this.mode = context.mode();
  }

  private static FileFormat formatOf(RecordFormat format, ZoneId zone) {
    switch (format) {
      case CSV:
        return new CsvFormat();
      case PARQUET:
        return ServiceLoader.load(FileFormat.class)
            .findFirst()
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "this build of Freshet cannot read Parquet"));
      default:
        return new JsonLinesFormat(() -> RecordDecoder.ofJson(format, zone));
    }
  }

  @Override
  public Duration pause() {
    return POLL_INTERVAL;
  }

  @Override
  public Duration pauseAfterFailure() {
    return POLL_INTERVAL;
  }

  @Override
  public Outcome poll(Committer committer) {
    List<SourceFile> files;
    try {
      files = folder.list();
    } catch (IOException e) {
      throw failure(e).in(folder.path());
    }
    if (!hasLookedForResnapshot) {
      committer.commit(delivery -> readAllAtOnce(files, delivery));
      hasLookedForResnapshot = true;
    }
    if (mode == SourceContext.Mode.PREVIEW) {
      return Outcome.CAUGHT_UP;
    }
    visits.keySet().retainAll(files.stream().map(SourceFile::name).collect(Collectors.toSet()));
    for (SourceFile file : files) {
      Visit visit = visits.get(file.name());
      if (visit == null || !visit.file.looksLike(file)) {
        visit = new Visit(file);
        visits.put(file.name(), visit);
      }
      if (!visit.whole && !visit.load(committer)) {
        return Outcome.BEHIND;
      }
    }
    return Outcome.CAUGHT_UP;
  }

  /**
   * A resnapshot is one commit, so that no reader sees an old file's rows come back for a while.
   */
  private boolean readAllAtOnce(List<SourceFile> files, Delivery delivery) {
    boolean isWanted = delivery.awaitsResnapshot() || mode == SourceContext.Mode.PREVIEW;
    for (int i = 0; isWanted && i < files.size() && !delivery.isFull(); i++) {
      Visit visit = new Visit(files.get(i));
      isWanted = visit.deliver(delivery, visit.end()) || isLoaded(files, i + 1, delivery);
    }
    delivery.setAwaitsResnapshot(false);
    return isWanted;
  }

  /** Whether a later file was loaded before, so that its rows must again come after this one's. */
  private static boolean isLoaded(List<SourceFile> files, int from, Delivery delivery) {
    return files.subList(from, files.size()).stream()
        .anyMatch(
            file ->
                delivery.targets().stream()
                    .anyMatch(target -> target.position(file.name()).isPresent()));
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
            throw e;
          }
          failure = e;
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
      boolean quiet =
          mode != SourceContext.Mode.FOLLOW || Instant.now().isAfter(quietSince.plus(QUIET_PERIOD));
      return quiet || file.isInConfigMapVolume() ? InputEnd.FINAL : InputEnd.GROWING;
    }

    private boolean deliver(Delivery delivery, InputEnd end) {
      try {
        SourceFile now = file.lookAgain();
        InputEnd endNow =
            now.looksLike(file) || mode != SourceContext.Mode.FOLLOW ? end : InputEnd.GROWING;
        boolean hasAll = new FileLoad(now, endNow, folder, format).deliverTo(delivery);
        if (!delivery.awaitsResnapshot()) {
          delivery.targets().forEach(Target::finish);
        }
        return hasAll;
      } catch (IOException e) {
        throw failure(e).in(folder.placeOf(file));
      } catch (FreshetException e) {
        throw delivery.failedAt().isPresent() ? e : e.in(folder.placeOf(file));
      }
    }
  }
}
