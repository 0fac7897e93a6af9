package dev.freshet.sync.mapping;

import java.time.ZoneId;

/** The time zones of a job. */
public final class Zones {
  /** That of expressions and partitions. */
  final ZoneId warehouse;
  /** That of the source's times which name none. */
  final ZoneId source;

  public Zones(ZoneId warehouse, ZoneId source) {
    this.warehouse = warehouse;
    this.source = source;
  }

  public ZoneId warehouse() {
    return warehouse;
  }

  public ZoneId source() {
    return source;
  }
}
