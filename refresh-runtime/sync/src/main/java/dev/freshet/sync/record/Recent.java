package dev.freshet.sync.record;

import java.util.LinkedHashMap;
import java.util.Map;

/** Maps that forget what was used least recently, so that no stream can fill the heap. */
public final class Recent<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1L;
  private static final int MAX_ENTRIES = 512;

  public Recent() {
    super(16, 0.75f, true);
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > MAX_ENTRIES;
  }
}
