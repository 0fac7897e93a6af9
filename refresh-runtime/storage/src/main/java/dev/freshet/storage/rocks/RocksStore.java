package dev.freshet.storage.rocks;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.BytesVector;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.rocksdb.RocksDBException;

/** One use of a store. Nothing written to it leaves scratch space before {@link #publish}. */
public final class RocksStore implements StateStore, AutoCloseable {
  private final Database database;
  private final RocksStores owner;
  /** Closing waits for calls in progress: native code would crash on a closed handle. */
  private final ReadWriteLock calls = new ReentrantReadWriteLock();

  private boolean closed;

  RocksStore(Database database, RocksStores owner) {
    this.database = database;
    this.owner = owner;
  }

  @Override
  public BytesVector get(BytesVector keys) {
    return holding(calls.readLock(), () -> database.get(keys));
  }

  @Override
  public void scan(BytesVector prefixes, Visitor visitor) {
    holding(
        calls.readLock(),
        () -> {
          database.scan(prefixes, visitor);
          return null;
        });
  }

  @Override
  public void scan(KeyRange range, Direction direction, Visitor visitor) {
    holding(
        calls.readLock(),
        () -> {
          database.scan(range, direction, visitor);
          return null;
        });
  }

  @Override
  public long approximateBytes(KeyRange range) {
    return holding(calls.readLock(), () -> database.approximateBytes(range));
  }

  @Override
  public void write(BytesVector keys, BytesVector values) {
    holding(
        calls.readLock(),
        () -> {
          database.write(keys, values);
          return null;
        });
  }

  /**
   * Copies the files that the folder lacks into it, under names never used before, and returns all
   * the files of the store as it is now. The caller must fsync the new ones, and the folder.
   */
  public List<String> publish() {
    return holding(calls.writeLock(), database::publish);
  }

  /** Drops what was not published. */
  @Override
  public void close() {
    calls.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        owner.release(database);
      }
    } finally {
      calls.writeLock().unlock();
    }
  }

  private <T> T holding(Lock lock, NativeCall<T> call) {
    lock.lock();
    try {
      if (closed) {
        throw new IllegalStateException("the store is closed");
      }
      return call.run();
    } catch (IOException | RocksDBException e) {
      database.forbidReuse();
      throw Failures.of(database.published().folder(), e);
    } finally {
      lock.unlock();
    }
  }

  private interface NativeCall<T> {
    T run() throws IOException, RocksDBException;
  }
}
