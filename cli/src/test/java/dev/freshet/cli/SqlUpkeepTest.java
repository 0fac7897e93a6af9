package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Holds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** A warehouse that only ever sees {@code freshet sql} is looked after too. */
class SqlUpkeepTest extends CommandFixture {
  @Test
  void filesAreCompactedAndOrphansRemoved() throws IOException {
    csv("CREATE TABLE t (id int PRIMARY KEY)");
    Layout layout = new Layout(folder.resolve(".freshet"));
    Path orphan = Files.writeString(layout.dataFile(1, 42), "left by a killed writer");
    Files.setLastModifiedTime(orphan, FileTime.from(Instant.now().minus(Duration.ofDays(1))));
    // As if the last expiry were long ago.
    new Holds(layout, Clock.systemUTC()).release(Holds.Reason.SWEEP, 0);

    for (int id = 1; id <= 8; id++) {
      csv("INSERT INTO t VALUES (" + id + ")");
    }
    assertThat(csv("SELECT row_count, data_files FROM system.partitions")).endsWith("8,1\n");
    assertThat(orphan).doesNotExist();
  }
}
