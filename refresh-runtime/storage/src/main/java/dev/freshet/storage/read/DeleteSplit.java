package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * The rows that one row group of a delete file carries for some of the data files, with weight 1.
 * The catalog says where each data file's run of rows lies, so the stored paths are never read.
 */
final class DeleteSplit implements FileSplit {
  private final Path path;
  private final int rowGroup;
  private final List<Run> runs;
  private final List<StoredColumn> columns;

  private DeleteSplit(Path path, int rowGroup, List<Run> runs, List<StoredColumn> columns) {
    this.path = path;
    this.rowGroup = rowGroup;
    this.runs = runs;
    this.columns = columns;
  }

  static List<DeleteSplit> of(
      Path path, DeleteFile file, LongPredicate wantedDataFiles, List<StoredColumn> columns) {
    List<Run> runs = new ArrayList<>();
    long runStart = 0;
    for (Map.Entry<Long, Long> rows : file.rowsByDataFile().entrySet()) {
      if (wantedDataFiles.test(rows.getKey())) {
        runs.add(new Run(rows.getKey(), runStart, runStart + rows.getValue()));
      }
      runStart += rows.getValue();
    }
    List<DeleteSplit> splits = new ArrayList<>();
    long groupStart = 0;
    for (int rowGroup = 0; rowGroup < file.rowGroupRows().size(); rowGroup++) {
      long groupEnd = groupStart + file.rowGroupRows().get(rowGroup);
      List<Run> inGroup = within(runs, groupStart, groupEnd);
      if (!inGroup.isEmpty()) {
        splits.add(new DeleteSplit(path, rowGroup, inGroup, columns));
      }
      groupStart = groupEnd;
    }
    return splits;
  }

  private static List<Run> within(List<Run> runs, long from, long to) {
    List<Run> clipped = new ArrayList<>();
    for (Run run : runs) {
      if (run.from < to && from < run.to) {
        clipped.add(new Run(run.dataFileId, Math.max(from, run.from), Math.min(to, run.to)));
      }
    }
    return clipped;
  }

  @Override
  public long estimatedRows() {
    return runs.stream().mapToLong(run -> run.to - run.from).sum();
  }

  @Override
  public void read(Consumer<Batch> consumer) {
    readRuns(columns, (rows, run) -> consumer.accept(rows));
  }

  @Override
  public void readLocated(Consumer<Batch> consumer) {
    List<StoredColumn> positionFirst = new ArrayList<>(columns);
    positionFirst.add(0, StoredColumn.DELETE_POSITION);
    readRuns(
        positionFirst,
        (rows, run) ->
            consumer.accept(Located.prepend(rows, Located.repeat(run.dataFileId, rows.size()))));
  }

  private void readRuns(List<StoredColumn> wanted, BiConsumer<Batch, Run> consumer) {
    ParquetFile.open(path)
        .read(
            rowGroup,
            wanted,
            (batch, first) -> {
              for (Run run : within(runs, first, first + batch.size())) {
                consumer.accept(batch.slice((int) (run.from - first), (int) (run.to - first)), run);
              }
            });
  }

  /** Rows of the delete file, all for one data file. */
  private static final class Run {
    private final long dataFileId;
    private final long from;
    private final long to;

    Run(long dataFileId, long from, long to) {
      this.dataFileId = dataFileId;
      this.from = from;
      this.to = to;
    }
  }
}
