package dev.freshet.sync.source;

import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.mapping.Zones;
import dev.freshet.sync.spec.SyncSpec;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;

/** What a source is given. */
public final class SourceContext {
  /** How long a job runs. */
  public enum Mode {
    FOLLOW,
    /** Until it has all that the source had at the start. */
    ONCE,
    /** As once, but it wants only the first rows, and must change nothing at the source. */
    PREVIEW
  }

  private final String warehouseId;
  private final String jobName;
  private final SyncSpec spec;
  private final Mode mode;
  private final Zones zones;
  private final Supplier<Credentials> credentials;

  public SourceContext(
      String warehouseId,
      String jobName,
      SyncSpec spec,
      Mode mode,
      Zones zones,
      Supplier<Credentials> credentials) {
    this.warehouseId = warehouseId;
    this.jobName = jobName;
    this.spec = spec;
    this.mode = mode;
    this.zones = zones;
    this.credentials = credentials;
  }

  public SyncSpec spec() {
    return spec;
  }

  public Mode mode() {
    return mode;
  }

  public Zones zones() {
    return zones;
  }

  /** As they are now, so that a new connection gets a rotated password. */
  public Credentials credentials() {
    return credentials.get();
  }

  /** A lower-case identifier of at most 63 characters, which no other job of any warehouse has. */
  public String uniqueName() {
    String readable = jobName.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
    UUID hash =
        UUID.nameUUIDFromBytes((warehouseId + "/" + jobName).getBytes(StandardCharsets.UTF_8));
    return String.format(
        "freshet_%s_%012x",
        readable.substring(0, Math.min(readable.length(), 32)),
        hash.getLeastSignificantBits() & 0xffffffffffffL);
  }
}
