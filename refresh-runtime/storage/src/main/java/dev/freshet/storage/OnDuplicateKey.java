package dev.freshet.storage;

/** What an upsert does with a row whose key the table, or an earlier row of the write, has. */
public enum OnDuplicateKey {
  /** The later row wins. */
  OVERWRITE,
  /** The earlier row stays. */
  IGNORE
}
