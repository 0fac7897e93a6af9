package dev.freshet.sync.format;

import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.Origin;
import java.nio.charset.StandardCharsets;

/** A message, or a line of a file. Its bytes never change. */
public abstract class RawRecord implements Origin {
  final byte[] data;
  final int from;
  final int to;

  /** The data is null for a tombstone. */
  protected RawRecord(byte[] data, int from, int to) {
    this.data = data;
    this.from = from;
    this.to = to;
  }

  /** A message's key, or null. */
  protected byte[] key() {
    return null;
  }

  protected long timeMillis() {
    return ChangeEvent.NO_TIME;
  }

  @Override
  public final String record() {
    return data == null ? null : new String(data, from, to - from, StandardCharsets.UTF_8);
  }
}
