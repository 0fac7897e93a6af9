package dev.freshet.storage.rocks;

import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompactionOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.EnvOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;
import org.rocksdb.WriteOptions;

/** The settings that all stores share. They live as long as the process. */
final class Tuning {
  static final int LEVELS = 10;

  /** Holds the index and filter blocks and counts the memtables too, so it bounds all stores. */
  private static final long CACHE_BYTES = 160L << 20;

  private static final long ALL_MEMTABLES_BYTES = 64L << 20;
  private static final long MEMTABLE_BYTES = 16L << 20;
  private static final long MERGED_FILE_BYTES = 32L << 20;
  private static final long MANIFEST_BYTES = 256L << 10;
  private static final int CACHE_SHARD_BITS = 2;
  private static final int FILTER_BITS_PER_KEY = 10;
  private static final int OPEN_FILES_PER_STORE = 512;

  private static final Cache CACHE = new LRUCache(CACHE_BYTES, CACHE_SHARD_BITS);

  static final Options OPTIONS = options();
  static final EnvOptions ENVIRONMENT = new EnvOptions();
  static final WriteOptions WRITE = new WriteOptions().setDisableWAL(true);
  static final FlushOptions FLUSH =
      new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true);
  static final IngestExternalFileOptions INGEST =
      new IngestExternalFileOptions().setMoveFiles(true).setWriteGlobalSeqno(false);
  static final CompactionOptions MERGE =
      new CompactionOptions()
          .setCompression(CompressionType.NO_COMPRESSION)
          .setOutputFileSizeLimit(MERGED_FILE_BYTES);

  private Tuning() {}

  private static Options options() {
    BlockBasedTableConfig tables =
        new BlockBasedTableConfig()
            .setBlockCache(CACHE)
            .setCacheIndexAndFilterBlocks(true)
            .setFormatVersion(5)
            .setFilterPolicy(new BloomFilter(FILTER_BITS_PER_KEY));
    return new Options()
        .setCreateIfMissing(true)
        .setTableFormatConfig(tables)
        .setCompressionType(CompressionType.NO_COMPRESSION)
        .setWriteBufferSize(MEMTABLE_BYTES)
        .setWriteBufferManager(new WriteBufferManager(ALL_MEMTABLES_BYTES, CACHE))
        .setArenaBlockSize(256L << 10)
        .setMaxWriteBufferNumber(4)
        // RunMerger does the compactions. Without RocksDB's own, no count of files stalls a write.
        .setDisableAutoCompactions(true)
        .setNumLevels(LEVELS)
        .setMaxManifestFileSize(MANIFEST_BYTES)
        .setAllowFAllocate(false)
        .setAvoidFlushDuringShutdown(true)
        // Opening costs the same whatever the size: files are opened when they are first read.
        .setMaxOpenFiles(OPEN_FILES_PER_STORE)
        .setTableCacheNumshardbits(0)
        .setMaxFileOpeningThreads(1)
        .setSkipStatsUpdateOnDbOpen(true)
        .setInfoLogLevel(InfoLogLevel.FATAL_LEVEL)
        .setStatsDumpPeriodSec(0)
        .setStatsPersistPeriodSec(0);
  }
}
