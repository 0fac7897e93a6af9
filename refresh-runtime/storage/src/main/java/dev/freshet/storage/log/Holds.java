package dev.freshet.storage.log;

import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Requests, which all processes see, that upkeep put something off. Each is an empty file whose
 * name says when it lapses, so one whose maker died does no lasting harm.
 */
public final class Holds {
  private static final Pattern HOLD = Pattern.compile("([a-z]+-\\d{1,18})-(\\d{1,18})\\.hold");

  private final Layout layout;
  private final Clock clock;

  /** Why, and for how long at most. */
  public enum Reason {
    /** A user has asked that a table not be compacted. */
    REQUEST(Duration.ofHours(24)),
    /** A table is getting many rows, or just has, and may get more. */
    LOAD(Duration.ofSeconds(30)),
    /** The warehouse has just been swept. It is held as table 0. */
    SWEEP(Duration.ofMinutes(5));

    private final Duration duration;

    Reason(Duration duration) {
      this.duration = duration;
    }
  }

  public Holds(Layout layout, Clock clock) {
    this.layout = layout;
    this.clock = clock;
  }

  /** Starts a hold, or starts it afresh. */
  public void place(Reason reason, long tableId) {
    long endMs = clock.millis() + reason.duration.toMillis();
    Path file = layout.leases().resolve(subject(reason, tableId) + "-" + endMs + ".hold");
    try {
      Files.write(file, new byte[0]);
    } catch (IOException e) {
      throw SharedFiles.failure("create", file, e);
    }
  }

  public void release(Reason reason, long tableId) {
    inForce(reason, tableId).forEach(SharedFiles::discard);
  }

  public boolean isHeld(Reason reason, long tableId) {
    return !inForce(reason, tableId).isEmpty();
  }

  /** Also removes all holds that have lapsed. */
  private List<Path> inForce(Reason reason, long tableId) {
    List<Path> files = new ArrayList<>();
    try {
      for (Path file : SharedFiles.list(layout.leases())) {
        Matcher name = HOLD.matcher(file.getFileName().toString());
        if (name.matches() && Long.parseLong(name.group(2)) <= clock.millis()) {
          SharedFiles.discard(file);
        } else if (name.matches() && name.group(1).equals(subject(reason, tableId))) {
          files.add(file);
        }
      }
    } catch (IOException e) {
      throw SharedFiles.failure("read", layout.leases(), e);
    }
    return files;
  }

  private static String subject(Reason reason, long tableId) {
    return reason.name().toLowerCase(Locale.ROOT) + "-" + tableId;
  }
}
